from skills.context import Context, Json


async def run(context: Context, result: Json) -> Json:
    return await context.tables.report(result)
