// Self-play at Kingdomino for kingdomino.py, since a fit needs billions of positions judged.
//
// It follows land.py, shapes.py and prospects.py in the game's bots, name for name, and
// kingdomino.py checks its features against theirs. INPUTS, FIRST and SECOND are given by -D.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <random>
#include <tuple>

struct Plane {
    uint64_t w[3];
    Plane operator&(Plane o) const { return {w[0] & o.w[0], w[1] & o.w[1], w[2] & o.w[2]}; }
    Plane operator|(Plane o) const { return {w[0] | o.w[0], w[1] | o.w[1], w[2] | o.w[2]}; }
    Plane operator^(Plane o) const { return {w[0] ^ o.w[0], w[1] ^ o.w[1], w[2] ^ o.w[2]}; }
    Plane operator~() const { return {~w[0], ~w[1], ~w[2]}; }
    Plane operator<<(int n) const {
        return {w[0] << n, w[1] << n | w[0] >> (64 - n), w[2] << n | w[1] >> (64 - n)};
    }
    Plane operator>>(int n) const {
        return {w[0] >> n | w[1] << (64 - n), w[1] >> n | w[2] << (64 - n), w[2] >> n};
    }
    explicit operator bool() const { return w[0] | w[1] | w[2]; }
    int count() const {
        return __builtin_popcountll(w[0]) + __builtin_popcountll(w[1]) + __builtin_popcountll(w[2]);
    }
    int lowest() const {
        int word = w[0] ? 0 : w[1] ? 1 : 2;
        return 64 * word + __builtin_ctzll(w[word]);
    }
};

struct Half { int terrain, crowns; };
struct Domino { int number; Half a, b; };
struct Patch { int terrain, squares, crowns; Plane edge; float promise; };
struct Land { Plane free; int points, left, discard_cost, sprawl_cost, size; Patch patches[50]; };
struct Room { Plane empty, usable, pockets[25]; int holds[25], size, capacity, dead_ends, blocks; };
struct Choice { float worth; int a, b; };
struct Network {
    float low[INPUTS], high[INPUTS], first[INPUTS + 1][FIRST], second[FIRST + 1][SECOND];
    float last[SECOND + 1];
};
struct Board { Plane castle, plane, centred, dark, leaves[192]; };

static const Board *board;
static const Network *network;
static int stride, players, kings;
static struct { int count, squares[6], crowns[6], all_crowns, seeds; float misfit[64]; } supply;

static Plane bit(int at) { Plane p{}; p.w[at / 64] = 1ull << at % 64; return p; }
static Plane around(Plane p) { return p << 1 | p >> 1 | p << stride | p >> stride; }

static Plane dead_ends(Plane p) {
    Plane left = p << 1, right = p >> 1, up = p << stride, down = p >> stride;
    return p & (left ^ right ^ up ^ down) & ~((left & right) | (up & down));
}

static int capacity(Plane empty) {
    int forced = 0;
    for (; Plane ends = dead_ends(empty); forced++) {
        Plane end = bit(ends.lowest());
        empty = empty & ~(end | around(end));
    }
    empty = empty & around(empty);
    int dark = (empty & board->dark).count();
    return forced + std::min(dark, empty.count() - dark);
}

static const Room &room(Plane empty) {
    static Room known[512];
    Room &r = known[((empty.w[0] * 31 + empty.w[1]) * 37 + empty.w[2]) * 0x9e3779b97f4a7c15 >> 55];
    if (!(r.empty ^ empty)) return r;
    r.empty = empty, r.usable = empty & around(empty), r.size = r.capacity = 0;
    for (Plane rest = r.usable; rest; r.size++) {
        Plane part{}, grown = bit(rest.lowest());
        while (grown ^ part) part = grown, grown = (part | around(part)) & rest;
        rest = rest ^ part, r.pockets[r.size] = part;
        r.capacity += r.holds[r.size] = capacity(part);
    }
    Plane pairs = r.usable & r.usable >> 1;
    r.dead_ends = dead_ends(r.usable).count(), r.blocks = (pairs & pairs >> stride).count();
    return r;
}

static void join(Land &land, Half half, Plane at) {
    Patch joined{half.terrain, 1, half.crowns, around(at)};
    int kept = 0;
    for (int i = 0; i < land.size; i++) {
        const Patch &p = land.patches[i];
        if (p.terrain == half.terrain && (p.edge & at)) {
            joined.edge = joined.edge | p.edge, joined.squares += p.squares;
            joined.crowns += p.crowns, land.points -= p.squares * p.crowns;
        } else if (p.edge & (land.free | at)) land.patches[kept++] = p;
    }
    land.patches[kept] = joined, land.size = kept + 1;
    land.points += joined.squares * joined.crowns;
}

// The squares a and b are -1 for a discard.
static void place(const Land &from, Land &land, Domino domino, int a, int b) {
    land.free = from.free, land.points = from.points, land.left = from.left - 1;
    land.discard_cost = from.discard_cost, land.sprawl_cost = from.sprawl_cost;
    std::copy_n(from.patches, land.size = from.size, land.patches);
    if (a < 0) { land.points -= land.discard_cost, land.discard_cost = 0; return; }
    land.free = land.free & board->leaves[a];
    join(land, domino.a, bit(a));
    land.free = land.free & board->leaves[b];
    join(land, domino.b, bit(b));
    if ((bit(a) | bit(b)) & ~board->centred) land.points -= land.sprawl_cost, land.sprawl_cost = 0;
}

static void stock(const Domino *dominoes, int count) {
    supply = {count};
    for (int i = 0; i < count; i++) {
        Half a = dominoes[i].a, b = dominoes[i].b;
        for (Half h : {a, b}) supply.squares[h.terrain]++, supply.crowns[h.terrain] += h.crowns;
        for (int set = 0; set < 64; set++)
            if (!(set & (1 << a.terrain | 1 << b.terrain))) supply.misfit[set] += 1.0f / count;
    }
    for (int t = 0; t < 6; t++)
        supply.all_crowns += supply.crowns[t], supply.seeds += supply.crowns[t] * supply.squares[t];
}

static int gain(const Patch &p) {
    return p.crowns * supply.squares[p.terrain] + p.squares * supply.crowns[p.terrain];
}

static void features(const Land &land, float late, float *row) {
    static const float OPENNESS[] = {0, 0.5, 0.75, 0.875, 1};
    Plane empty = land.sprawl_cost ? land.free & board->centred : land.free;
    const Room &r = room(empty);
    Patch openings[50];
    int count = 0, tight = 0, anywhere = 0;
    for (int i = 0; i < land.size; i++)
        if (Plane edge = land.patches[i].edge & r.usable) {
            Patch &p = openings[count++] = land.patches[i];
            p.edge = edge, p.promise = gain(p) * OPENNESS[std::min(edge.count(), 4)];
        }
    auto key = [](const Patch &p) {
        const uint64_t *w = p.edge.w;
        return std::tie(p.promise, p.terrain, p.squares, p.crowns, w[2], w[1], w[0]);
    };
    std::sort(openings, openings + count, [&](auto &p, auto &q) { return key(p) > key(q); });

    Plane castle = around(board->castle) & r.usable;
    float tight_misfit = 0, wide_misfit = 0;
    for (int k = 0; k < r.size; k++) {
        tight += r.holds[k] == 1;
        if (r.pockets[k] & castle) continue;
        int terrains = 0;
        for (int i = 0; i < count; i++)
            if (openings[i].edge & r.pockets[k]) terrains |= 1 << openings[i].terrain;
        anywhere |= terrains;
        (r.holds[k] == 1 ? tight_misfit : wide_misfit) += supply.misfit[terrains];
    }
    float *end = row + INPUTS, share = float(land.left) / supply.count;
    auto add = [&](auto... values) { ((*row++ = values), ...); };
    int left = land.left, spare = r.capacity - left, stake = land.discard_cost;
    std::fill(row, end, 0);
    add(players - 1, kings, late, left, left % 2, 1.0f / left,
        supply.all_crowns * share, supply.seeds * share * share,
        spare, std::min(spare, 2), bool(empty ^ land.free), r.dead_ends, sqrtf(r.blocks),
        castle.count(), castle ? 0 : supply.misfit[anywhere], r.size, tight, tight_misfit,
        wide_misfit, spare < 0 ? stake : 0, spare < 0 ? 0 : stake, land.sprawl_cost);

    struct { float *at; Patch *patch; Plane reach; } leaders[6] = {};
    Plane taken{};
    for (Patch *p = openings; p < openings + count; p++) {
        auto &[at, best, reach] = leaders[p->terrain];
        if (at) {
            at[0] += p->promise * share;
            int merge = p->squares * best->crowns + p->crowns * best->squares;
            if (p->edge & reach) at[p->edge & best->edge ? 1 : 2] += merge;
        } else if (row == end - 1) {
            *row += p->promise * share;
        } else {
            at = row, best = p, reach = (p->edge | around(p->edge)) & r.usable;
            int space = 0, t = p->terrain;
            for (int k = 0; k < r.size; k++) space += r.pockets[k] & p->edge ? r.holds[k] : 0;
            add(0, 0, 0, p->promise * share, p->squares, p->crowns,
                supply.squares[t] * share, supply.crowns[t] * share,
                p->edge.count(), (p->edge & taken).count(), reach.count(), space);
            taken = taken | p->edge;
        }
    }
}

template <int N> static void layer(const float *in, int size, const float (*rows)[N], float *out) {
    typedef float Eight __attribute__((vector_size(32), aligned(4)));
    Eight sums[N / 8];
    for (int j = 0; j < N / 8; j++) sums[j] = ((Eight *)rows[0])[j];
    for (int i = 0; i < size; i++)
        for (int j = 0; j < N / 8; j++) sums[j] += in[i] * ((Eight *)rows[i + 1])[j];
    for (int j = 0; j < N / 8; j++) ((Eight *)out)[j] = sums[j] > 0 ? sums[j] : 0;
}

static float worth(const Land &land, float late) {
    if (!land.left || !network) return land.points;
    float row[INPUTS], first[FIRST], second[SECOND], total = network->last[0];
    features(land, late, row);
    for (int i = 0; i < INPUTS; i++) {
        float low = network->low[i], high = network->high[i];
        row[i] = (std::min(std::max(row[i], low), high) - low) / (high - low + 1e-9f);
    }
    layer(row, INPUTS, network->first, first), layer(first, FIRST, network->second, second);
    for (int j = 0; j < SECOND; j++) total += second[j] * network->last[j + 1];
    return land.points + total;
}

// The best place for a domino, or with a rank from 0 to 1, a worse one.
static Choice choose(const Land &land, Domino domino, float late, float rank = 0) {
    static Choice found[700];
    Land after;
    Plane for_a = around(board->castle), for_b = for_a;
    for (int i = 0; i < land.size; i++) {
        if (land.patches[i].terrain == domino.a.terrain) for_a = for_a | land.patches[i].edge;
        if (land.patches[i].terrain == domino.b.terrain) for_b = for_b | land.patches[i].edge;
    }
    bool is_double = domino.a.terrain == domino.b.terrain && domino.a.crowns == domino.b.crowns;
    int count = 0;
    for (int step : {1, stride})
        for (int flip = 0; flip < 2 - is_double; flip++) {
            Plane at = flip ? for_b | for_a >> step : for_a | for_b >> step;
            for (at = at & land.free & land.free >> step; at; at = at ^ bit(at.lowest()))
                found[count++] = {0, at.lowest() + flip * step, at.lowest() + !flip * step};
        }
    if (!count) found[count++] = {0, -1, -1};
    for (Choice *c = found; c < found + count; c++)
        place(land, after, domino, c->a, c->b), c->worth = worth(after, late);
    Choice *chosen = found + int(rank * count);
    std::nth_element(found, chosen, found + count, [](auto p, auto q) { return p.worth > q.worth; });
    return *chosen;
}

// The seat's lead from the rest of a round, as in draft.py. It also gives the first seat's pick.
static float draft(int seat, const int *order, int left, int taken, Choice (*best)[4], int *pick) {
    float most = -1e9, found = 0;
    for (int slot = 0, ignored; left && slot < players * kings; slot++) {
        if (taken >> slot & 1) continue;
        float own = best[*order][slot].worth;
        float lead = draft(seat, order + 1, left - 1, taken | 1 << slot, best, &ignored);
        lead += *order == seat ? own : -own / (players - 1);
        float merit = *order == seat ? lead : players == 2 ? -lead : own;
        if (merit > most) most = merit, found = lead, *pick = slot;
    }
    return found;
}

// One game. For each turn, `turns` gets the seat, the domino's number, its two squares, the seat's
// points and whether it slipped, and `rows` gets the features of the land that the turn leaves.
extern "C" void play(const Board *tables, const Network *weights, const int *settings,
                     const Domino *deck, float slips, int (*turns)[6], float (*rows)[INPUTS]) {
    board = tables, network = weights, stride = 2 * settings[0];
    players = settings[1], kings = settings[2];
    std::minstd_rand rng(settings[5]);
    std::uniform_real_distribution<float> luck(0, 0.999);
    int slots = players * kings, unseen = 48, order[4], next[4];
    Land lands[4];
    for (int seat = 0; seat < players; seat++)
        lands[seat] = {board->plane ^ board->castle, 0, settings[0] * settings[0] / 2,
                       settings[3], settings[4]};
    for (int king = 0; king < slots; king++) order[king] = king % players;
    std::shuffle(order, order + slots, rng);
    for (; lands[0].left; deck += slots, std::copy_n(next, slots, order)) {
        Domino column[4];
        std::copy_n(deck, slots, column), unseen -= slots;
        std::sort(column, column + slots, [](auto p, auto q) { return p.number < q.number; });
        unseen ? stock(deck + slots, unseen) : stock(deck, slots);
        auto lateness = [&](int slot) { return slot / (slots - 1.0f) - 0.5f; };
        float late[4] = {};
        bool is_judged[4] = {};
        Choice best[4][4];
        for (int king = 0, taken = 0, slot; king < slots; king++) {
            for (int later = king; later < slots; later++)
                if (int seat = order[later]; !is_judged[seat]) {
                    is_judged[seat] = true;
                    for (slot = 0; slot < slots; slot++)
                        if (!(taken >> slot & 1))
                            best[seat][slot] =
                                choose(lands[seat], column[slot], late[seat] + lateness(slot));
                }
            int seat = order[king];
            draft(seat, order + king, slots - king, taken, best, &slot);
            bool slips_now = luck(rng) < slips;
            Choice choice = best[seat][slot];
            late[seat] += lateness(slot);
            if (slips_now) choice = choose(lands[seat], column[slot], late[seat], powf(luck(rng), 3));
            Land &land = lands[seat];
            place(Land(land), land, column[slot], choice.a, choice.b);
            if (land.left) features(land, late[seat], *rows);
            int turn[] = {seat, column[slot].number, choice.a, choice.b, land.points, slips_now};
            std::copy_n(turn, 6, *turns++), rows++;
            is_judged[seat] = false, taken |= 1 << slot, next[slot] = seat;
        }
    }
}
