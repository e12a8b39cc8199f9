from skills.context import Context, Json


async def run(context: Context, plan: Json) -> Json:
    return await context.tables.query(plan)
