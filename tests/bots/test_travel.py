from barkrules.bots.travel import DOGLESS, Travel

HOME = "base:neighborhood:riverside_drive"  # a1, b1, a2 and b2, which is a train stop.


def test_a_move_must_use_its_whole_distance(load_text):
    calm = load_text("replace die city { faces: [pee] }\nreplace die park { faces: [pee] }")
    turns = Travel(calm).turns_to(HOME, 4)
    assert turns["a1"] == 1  # Round the block.
    assert turns["f2"] == 1
    assert turns["g2"] == 2
    assert turns["j8"] == 4  # 14 steps.


def test_a_forced_first_step_makes_a_long_move_unsure(base_rules):
    assert 1 < Travel(base_rules).turns_to(HOME, 4)["f2"] < 2


def test_a_walker_without_dogs_takes_the_train(base_rules):
    assert Travel(base_rules).turns_to(HOME, DOGLESS)["j8"] == 1
