from handrail.workbench.bench import Tab


async def page(tab: Tab) -> None: ...
