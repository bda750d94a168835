"""The written rules, as plainly as they can be coded. It shares only the map with the library."""

from itertools import combinations


class Table:
    def __init__(self, options, map, deck, regions=(), extras=None):
        self.regions, self.extras = regions, extras
        self.o, self.near, self.deck, self.discards = options, map.neighbours, [*deck], []
        self.seats = range(options["players"])
        self.homes = map.homes[options["players"]]
        self.owner = dict.fromkeys(self.near)
        self.armies = dict.fromkeys(self.near, options["neutral_armies"])
        self.walls, self.hands = set(), [[] for _ in self.seats]
        self.resources = [options["starting_resources"] for _ in self.seats]
        for seat, home in enumerate(self.homes):
            self.owner[home], self.armies[home] = seat, options["starting_armies"]
            self.hands[seat] = [self.deck.pop(0) for _ in range(options["hand_size"])]

    def land(self, seat):
        return [name for name in self.near if self.owner[name] == seat]

    def reach(self, source):
        reached = {source}
        for _ in self.near:
            reached |= {b for a in reached for b in self.near[a] if self.owner[b] == self.owner[a]}
        return reached - {source}

    def choices(self, seat, gathered):
        o, hand, money = self.o, self.hands[seat], self.resources[seat]
        yield "end"
        yield from ["draw"] * (len(hand) < o["hand_size"]) + ["gather"] * (not gathered)
        for count in range(1, o["army_limit"] - self.armies[self.homes[seat]] + 1):
            if count * o["army_cost"] <= money:
                yield f"recruit {count}"
        for here in self.land(seat):
            if here not in self.walls and money >= o["wall_cost"]:
                yield f"fortify {here}"
            if self.armies[here] > 1:
                for there in self.reach(here):
                    if self.armies[there] < o["army_limit"]:
                        yield f"march {here} to {there}"
                for there in self.near[here]:
                    if hand and self.owner[there] != seat:
                        yield f"attack {there} from {here}"

    def game(self, shuffle):
        """Yields each mover with their choices, is sent the one chosen, and returns the ending."""
        for to_come in reversed(range(self.o["rounds"])):
            for seat in self.seats:
                gathered, actions = False, self.o["turn_actions"]
                if self.extras and not to_come:
                    actions = max(actions + self.extras[seat], 1)
                for _ in range(actions if self.land(seat) else 0):
                    word, *rest = (yield seat, [*self.choices(seat, gathered)]).split()
                    if word == "end":
                        break
                    gathered |= word == "gather"
                    if word == "attack":
                        yield from self.battle(seat, rest[0], rest[2])
                    else:
                        self.build(seat, word, rest, shuffle)
                    if {*self.owner.values()} <= {seat, None}:
                        self.owner = dict.fromkeys(self.near, seat)
                        return "whole-board"
        return "last-round"

    def build(self, seat, word, rest, shuffle):
        o = self.o
        while word == "draw" and len(self.hands[seat]) < o["hand_size"]:
            if not self.deck:
                self.deck, self.discards = shuffle(sorted(self.discards)), []
            self.hands[seat].append(self.deck.pop(0))
        if word == "gather":
            self.resources[seat] += o["territory_income"] * len(self.land(seat))
            for names, value in self.regions:
                self.resources[seat] += value * ({*names} <= {*self.land(seat)})
        if word == "recruit":
            self.armies[self.homes[seat]] += int(rest[0])
            self.resources[seat] -= o["army_cost"] * int(rest[0])
        if word == "fortify":
            self.walls.add(rest[0])
            self.resources[seat] -= o["wall_cost"]
        while (
            word == "march" and self.armies[rest[0]] > 1 and self.armies[rest[2]] < o["army_limit"]
        ):
            self.armies[rest[0]] -= 1
            self.armies[rest[2]] += 1

    def lay(self, seat, action):
        cards = [int(card) for card in action.split()[1:]]
        for card in cards:
            self.hands[seat].remove(card)
        return cards

    def battle(self, seat, target, source):
        o, rival, force = self.o, self.owner[target], self.armies[source] - 1
        hand = sorted(self.hands[seat])
        sets = {cards for n in range(o["attack_cards"]) for cards in combinations(hand, n + 1)}
        cards = self.lay(seat, (yield seat, [f"commit {' '.join(map(str, s))}" for s in sets]))
        spent, answer = 0, []
        if most := min(self.resources[seat], o["attack_resources"]):
            spent = int((yield seat, [f"spend {n}" for n in range(most + 1)]).split()[1])
            self.resources[seat] -= spent
        if rival is not None and self.hands[rival]:
            answers = ["pass", *{f"defend {card}" for card in self.hands[rival]}]
            answer = self.lay(rival, (yield rival, answers))
            self.resources[rival] += spent * len(answer)
        self.discards += cards + answer
        is_home = rival is not None and self.homes[rival] == target
        defence = self.armies[target] + sum(answer) + o["home_defence"] * is_home
        touching = [n for n in self.near if n in self.near[target] or target in self.near[n]]
        if self.walls & {target, *touching} & {*self.land(rival)}:
            defence += o["wall_defence"]
        margin = force + sum(cards) + spent - defence
        self.armies[source] = 1
        if margin <= 0:
            self.armies[target] = min(self.armies[target], -margin or 1)
            return
        self.owner[target], self.armies[target] = seat, min(force, margin)
        self.walls.discard(target)
        if is_home:
            self.owner |= dict.fromkeys(self.land(rival), seat)
            self.discards += self.hands[rival]
            self.hands[rival], self.resources[rival] = [], 0
