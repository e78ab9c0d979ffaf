"""Count the accidents that rule each factor out, and draw some of their quotes."""

from handrail.analyses.ruled_out.results import RuledOut
from handrail.study.run import Run
from handrail.study.settings import NetworkKeys


def find_ruled_out(run: Run[NetworkKeys]) -> tuple[RuledOut, ...]:
    accidents = run.roles.accidents.index
    rows = [
        RuledOut(one.name, int((one.ruled_out & ~one.found)[accidents].sum()), quotes)
        for variable in run.roles.factors.values()
        for one in variable.as_coded
        if (quotes := run.sampler.of_denials(one, accidents))
    ]
    return tuple(sorted(rows, key=lambda row: -row.count))
