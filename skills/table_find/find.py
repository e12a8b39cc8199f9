from skills.context import Context, Json


async def run(context: Context, turns: list[str], files: list[str], insist: bool) -> Json:
    if not turns[-1].strip():
        raise ValueError("the question is empty")
    return await context.tables.find(turns, files, insist)
