"""The four words that both screens show at a private table.

Words made from the two keys alone would let someone in the middle try keys of their own until both
screens agree. So each end also adds a random value, and the host is bound to its value before it sees the
guest's. An impostor then gets one guess in 2^32 for each knock.
"""

from p2p_fish.crypto.hashing import digest

WORDS = """
acorn anchor ant apple apron arrow badger bagel balloon bamboo banana banjo barn basket beach beaver bell
bench berry bicycle biscuit blanket boat bonnet book bottle bread brick bridge broom bubble bucket butter
button cabin cactus camel candle canoe carpet carrot castle cave chair chalk cheese cherry chimney circus
cloud clover coconut comet compass cookie coral cotton crayon cricket crown cupcake daisy desert dolphin
donkey door dragon drum duck eagle egg elbow elephant engine falcon feather fence ferry fiddle flag flute
forest fossil fountain fox frog garden garlic ghost giant ginger giraffe glove goat goose grape guitar
hammer harp hat hazel hedge helmet hippo honey horse igloo ink island ivy jacket jelly jigsaw jungle
kangaroo kettle kitten kiwi koala ladder lagoon lake lantern leaf lemon leopard lily lion lizard llama
lobster magnet mango maple marble meadow mirror mitten monkey moose mountain muffin mushroom napkin needle
nest noodle nutmeg oak ocean octopus olive onion orchard ostrich owl oyster paddle panda paper parrot peach
peanut pebble pencil penguin pepper piano pickle picnic pillow pirate pizza planet plum pocket pond pony
popcorn potato pretzel pudding pumpkin puppet puzzle quilt rabbit radio rainbow raisin raven ribbon river
robot rocket rope ruby saddle salad sandal scarf scooter shadow sheep shovel silver skate sled snail snow
sock sofa spider sponge spoon squirrel stamp storm sugar summer swan table taxi teapot tent thimble thunder
ticket tiger toast tomato torch tower tractor train trumpet tulip tunnel turtle umbrella unicorn valley
velvet violin volcano waffle wagon walnut walrus whistle window winter wizard yogurt zebra zipper
""".split()  # noqa: SIM905 (a list of 256 quoted words is harder to read)


def words_for(host: bytes, guest: bytes, host_secret: bytes, guest_salt: bytes) -> str:
    return " ".join(WORDS[byte] for byte in digest("words", host, guest, host_secret, guest_salt)[:4])
