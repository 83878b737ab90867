from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from moduscape.methods.clusterone import METHOD, growth
from tests.builders import clique, named_clusters, network, networks, planted, run


def exact_clusters(dataset, density, penalty, needs_cycle):
    """The same search on sets, in exact arithmetic, scoring each candidate from nothing."""
    matrix, nodes = dataset.network.toarray(), set(range(dataset.size))
    weight = [[Fraction(value) / Fraction(matrix.max()) for value in row] for row in matrix]

    def inner(group):
        return sum(weight[a][b] for a, b in clique(group))

    def cohesiveness(group):
        boundary = sum(weight[a][b] for a in group for b in nodes - group)
        return inner(group) / (inner(group) + boundary + penalty * len(group))

    def is_dense(group):
        return inner(group) >= Fraction(density) * len(clique(group))

    def grow(group):
        near = {b for a in group for b in nodes - group if weight[a][b]}
        allowed = {node for node in near if len(group) == 1 or is_dense(group | {node})}
        moves = allowed | (group if len(group) > 2 else set())
        after = {node: cohesiveness(group ^ {node}) for node in moves}
        if max(after.values(), default=0) <= cohesiveness(group):
            return group
        best = {node for node in moves if after[node] == max(after.values())}
        return grow(group ^ (best - group or best))

    groups = []
    for seed in sorted(nodes, key=lambda node: (-sum(weight[node]), node)):
        if any(weight[seed]) and not any(seed in group for group in groups):
            group = grow({seed})
            groups += [group] if len(group) >= 3 and is_dense(group) else []

    chains = []
    for group in groups:
        if needs_cycle and sum(weight[a][b] > 0 for a, b in clique(group)) < len(group):
            continue
        close = [
            c for c in chains if any(5 * len(g & group) ** 2 >= 4 * len(g) * len(group) for g in c)
        ]
        chains = [chain for chain in chains if chain not in close]
        chains.append([group, *(other for chain in close for other in chain)])
    return {frozenset(dataset.nodes[node] for group in chain for node in group) for chain in chains}


@given(networks(), st.sampled_from([0, 0.25, 0.5]), st.sampled_from([0, 2]), st.booleans())
def test_agrees_with_exact_arithmetic(dataset, density, penalty, needs_cycle):
    settings = {"density": density, "penalty": penalty, "needs_cycle": needs_cycle}
    found = named_clusters(dataset, run(METHOD, dataset, **settings))
    assert found == exact_clusters(dataset, **settings)


def test_a_protein_can_be_in_two_complexes():
    dataset = network(clique("abcdx") + clique("efghx"))
    found = named_clusters(dataset, run(METHOD, dataset, density=0.8))
    assert found >= {frozenset("abcdx"), frozenset("efghx")}


def test_defaults_follow_the_weights_and_the_triangles():
    def defaults(dataset):
        settings = METHOD.settings.resolve(dataset)
        return settings.density, settings.needs_cycle

    assert defaults(network([("a", "b", 0.5), ("b", "c", 0.9)])) == (0.3, False)
    assert defaults(planted()) == (0.5, False)
    assert defaults(network([(node, (node + 1) % 20) for node in range(20)])) == (0.5, True)


def test_the_leaves_of_a_giant_hub_start_no_groups(monkeypatch):
    seeds, grow = [], growth._grow_group
    monkeypatch.setattr(growth, "_grow_group", lambda *args: seeds.append(args[-2]) or grow(*args))
    star = [("hub", f"leaf {leaf}") for leaf in range(growth.MOST_PARTNERS + 1)]
    dataset = network(star + clique("abcd"))
    assert named_clusters(dataset, run(METHOD, dataset)) == {frozenset("abcd")}
    assert [dataset.nodes[seed] for seed in seeds] == ["hub", "a"]
