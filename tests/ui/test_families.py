from moduscape.ui.state import changes
from moduscape.ui.state.selection import Selection
from tests.ui.driving import settle


def listed(visit):
    [table] = [each.value for each in visit("explore").dataframe if "disc" in each.value]
    return (table["cluster"] - 1).tolist()


def test_the_table_opens_down_to_the_chosen_cluster_and_a_link_keeps_it(new_tab, tab, visit):
    findings = settle(tab).findings
    under, top_level = findings.shown_under, set(map(int, (findings.shown_under < 0).nonzero()[0]))
    assert set(listed(visit)) == top_level
    child = next(c for c in range(len(under)) if under[c] >= 0 and under[under[c]] >= 0)
    parent = int(under[child])
    settle(tab).select(Selection(child))
    assert listed(visit).index(parent) < listed(visit).index(child)
    settle(tab).toggle(parent)
    assert settle(tab).focus.cluster == parent
    assert child not in listed(visit)
    settle(tab).toggle(parent)
    assert settle(new_tab(tab.link())).opened == {parent, under[parent]}
    tab.view(listing="all")
    assert listed(visit) == findings.ranking.tolist()
    tab.change(changes.with_seed, 1)
    assert tab.choices.view.opened is None
