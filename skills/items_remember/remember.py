from skills.context import Context, Json


async def run(context: Context, items: list[Json], delivered: list[str]) -> Json:
    told = [item for item in items if item["id"] in delivered]
    await context.sources.cover([key for item in told for key in item["keys"]])
    context.words.progress(context.words.phrases(__file__)("remembered", count=len(told)))
    return {"remembered": len(told)}
