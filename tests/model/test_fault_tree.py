import pickle

from handrail.model.fault_tree import FaultTree, TreeGate


def test_a_tree_can_be_sent_to_another_process():
    gates = [TreeGate("top", "or", ("a", "both")), TreeGate("both", "and", ("b", "on"))]
    tree = FaultTree(
        "top", gates, {"a": 0.1}, {"on": True}, name="n", labels={"a": "A"}, unrated=["b"]
    ).with_note("Noted.")
    back = pickle.loads(pickle.dumps(tree))
    assert back == tree
    assert (back.notes, back.unrated, back.labels) == (("Noted.",), ("b",), {"a": "A"})
