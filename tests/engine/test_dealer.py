import hashlib
from collections import Counter

from engine.dealer import Dealer, hash_seed, seed_from_text

DEALER = Dealer(seed_from_text("sobremesa"))


def word(counter):
    digest = hashlib.blake2b(counter.to_bytes(8, "big"), key=DEALER.seed, digest_size=8).digest()
    return int.from_bytes(digest, "big")


def test_the_dealer_is_pinned():
    assert DEALER.seed.hex() == "ff3420b54779ba2ad7b0551bc4a86e4d957a9dbd3ff2d08d9d3f0a99a3cdb8e1"
    assert DEALER.below(1000) == (569, Dealer(DEALER.seed, 1))
    assert DEALER.shuffle(range(10)) == ((4, 3, 2, 6, 5, 8, 1, 7, 0, 9), Dealer(DEALER.seed, 9))


def test_the_public_hash_is_sha256_of_the_text_and_not_the_key():
    assert hash_seed("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    assert hash_seed("sobremesa") != DEALER.seed.hex()


def test_words_that_would_bias_a_draw_are_skipped():
    bound = 2**63 + 1
    dealer, drawn = DEALER, []
    for _ in range(20):
        value, dealer = dealer.below(bound)
        drawn.append(value)
    assert dealer.counter > 20
    assert drawn == [each for each in map(word, range(dealer.counter)) if each < bound]


def test_every_order_is_about_as_likely():
    dealer, orders = DEALER, Counter()
    for _ in range(6000):
        order, dealer = dealer.shuffle("abc")
        orders[order] += 1
    assert len(orders) == 6
    assert all(900 < count < 1100 for count in orders.values())


def test_the_seed_stays_out_of_logs():
    assert repr(DEALER) == "Dealer(counter=0)"
