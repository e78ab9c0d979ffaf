"""The cost of the sensitivity of all parameters, in queries for all marginals."""

from harness import cpu_seconds, print_table, shared_folder

from handrail.engine.queries import posterior
from handrail.engine.sampling import sample
from handrail.formats.networks import read_network
from handrail.stats.sensitivity import sensitivity

CALLS = 300
MOST_QUERIES = 5


def microseconds(work):
    work()
    return cpu_seconds(lambda: [work() for _ in range(CALLS)], 5) / CALLS * 1e6


def row(net, observed):
    case = sample(net, 1, seed=0).iloc[0]
    leaves = [name for name in net.nodes if not any(name == parent for parent, _ in net.arcs)]
    evidence = {name: case[name] for name in leaves[:observed]}
    question = net, "Cirrhosis", "decompensate", evidence
    query = microseconds(lambda: posterior(net, evidence))
    read = microseconds(lambda: dict(posterior(net, evidence)))
    alone = microseconds(lambda: sensitivity(*question))
    ranked = microseconds(lambda: sensitivity(*question).nodes)
    met = "yes" if alone <= MOST_QUERIES * query else "no"
    times = (f"{one:.0f}" for one in (query, alone, read, ranked))
    return [observed, *times, f"{alone / query:.1f}", f"{ranked / read:.1f}", met]


if __name__ == "__main__":
    hepar2 = read_network(shared_folder() / "models" / "networks" / "hepar2.bif")
    print_table(
        "hepar2, CPU microseconds a call",
        [
            "Findings",
            "All marginals",
            "All derivatives",
            "Marginals, read by node",
            "Derivatives, ranked by node",
            "Ratio",
            "Ratio, by node",
            f"Within {MOST_QUERIES}",
        ],
        (row(hepar2, observed) for observed in (0, 5, 20)),
    )
