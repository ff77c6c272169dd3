#include "solver/race/pass.hpp"

#include <algorithm>
#include <map>
#include <ranges>

namespace racetrack {
namespace {

int most_at(std::span<const int> most_moves, StateId state) {
    return state < most_moves.size() ? most_moves[state] : 0;
}

/// The states that wait to be expanded, by the moves that are left there, most first.
struct Layers {
    Layers(std::size_t states, std::pmr::memory_resource* memory)
        : most(states, memory), waiting(memory) {}

    void add(StateId state, int moves) {
        if (state >= most.size()) most.resize(state + state / 8 + 1);
        if (most[state] >= moves) return;
        most[state] = moves;
        if (last == nullptr || last->first != moves) last = &*waiting.try_emplace(moves).first;
        last->second.push_back(state);
    }
    auto take() {
        last = nullptr;
        return waiting.extract(waiting.begin());
    }

    std::pmr::vector<int> most;
    std::pmr::map<int, StateList, std::greater<>> waiting;
    std::pair<const int, StateList>* last = nullptr;
};

}  // namespace

Pass::Pass(RaceGraph& graph, SearchContext& context, std::span<const Contest> contests,
           std::shared_ptr<const Losses> base, std::optional<int> detour)
    : graph_(graph),
      context_(context),
      is_complete_(!detour),
      rounds_{base ? std::move(base) : std::make_shared<Losses>(&context.memory())},
      of_hero_(&context.memory()),
      of_rival_(&context.memory()),
      heroes_(&context.memory()),
      rivals_(&context.memory()),
      spare_(&context.memory()) {
    Roots heroes;
    for (const Contest& contest : contests) {
        horizon_ = std::max(horizon_, contest.horizon);
        heroes.emplace_back(contest.hero, contest.horizon);
        first_rivals_.emplace_back(contest.rival,
                                   contest.horizon + (contest.is_heros_turn ? 0 : 1));
    }
    if (detour) {
        Roots hurried = heroes;
        for (auto& [state, moves] : hurried)
            moves = std::min(moves, graph.moves_to_finish(state) + *detour);
        of_hero_ = explore(hurried, true, nullptr);
    }
    of_hero_ = explore(heroes, true, detour ? &of_hero_ : nullptr);
}

/// Breadth-first. A hero must stay in time. A rival that runs out of time goes on as a blocker.
Pass::MostMoves Pass::explore(const Roots& roots, bool is_hero, const MostMoves* allowed) {
    Layers layers(graph_.size(), &context_.memory());
    const auto reach = [&](StateId state, int moves) {
        if (!is_hero || (graph_.moves_to_finish(state) <= moves &&
                         (allowed == nullptr || most_at(*allowed, state) != 0)))
            layers.add(state, moves);
    };
    const auto expand = [&](StateId state, int left) {
        if (!is_hero && graph_.is_racer(state)) {
            const int needed = graph_.moves_to_finish(state);
            layers.add(graph_.blocker(state), std::min(left, needed));
            if (needed >= left) return;
        }
        graph_.expand(state);
        if (left <= moves()) return;
        for (const StateId successor : graph_.successors(state)) reach(successor, left - 1);
    };
    for (const auto& [state, moves] : roots) reach(state, moves);
    for (std::size_t count = 0; !layers.waiting.empty();) {
        const auto layer = layers.take();
        for (const StateId state : layer.mapped()) {
            if (++count % 4096 == 0) context_.poll();
            if (layers.most[state] == layer.key()) expand(state, layer.key());
        }
    }
    return std::move(layers.most);
}

void Pass::list_racers(const MostMoves& most_moves, int head_start, Racers& racers) const {
    std::pmr::vector<std::uint64_t> ranks(&context_.memory());
    for (StateId state = graph_.blockers(); state < std::min(graph_.size(), most_moves.size());
         ++state) {
        if (graph_.moves_to_finish(state) + head_start <= most_moves[state])
            ranks.push_back(graph_.rank(state));
    }
    std::ranges::sort(ranks);
    racers.all.clear();
    racers.all.reserve(ranks.size());
    for (const StateId state : ranks) {
        racers.all.push_back(
            {state, graph_.moves_to_finish(state) + head_start, most_moves[state]});
        racers.latest = std::max(racers.latest, racers.all.back().fewest);
    }
}

/// On a long track few racers belong to any one round, so all are gone through only now and then.
void Pass::Racers::select(int moves, StateList& selected) {
    constexpr int rounds_at_once = 16;
    if (moves > near_until) {
        near.clear();
        std::ranges::copy_if(all, std::back_inserter(near), [&](const Span& span) {
            return span.fewest <= moves + rounds_at_once && moves <= span.most;
        });
        near_until = moves + rounds_at_once;
    }
    for (const auto& [state, fewest, most] : near) {
        if (fewest <= moves && moves <= most) selected.push_back(state);
    }
}

std::uint64_t Pass::columns() const {
    std::uint64_t count = 0;
    for (StateId state = graph_.blockers(); state < of_hero_.size(); ++state) {
        if (of_hero_[state] != 0) count += of_hero_[state] - graph_.moves_to_finish(state) + 1;
    }
    return count / std::max(horizon_, 1);
}

std::size_t Pass::bytes() const {
    std::size_t sum = 0;
    for (const auto& round : rounds_) sum += round->bytes();
    return sum;
}

bool Pass::advance(Retrograde& retrograde, std::size_t kept_bytes) {
    if (has_repeated_ || moves() == horizon_) {
        spare_ = BitLines(&context_.memory());
        if (last_) std::exchange(last_, nullptr)->lines.shrink();
        return false;
    }
    context_.poll();
    if (!first_rivals_.empty()) {
        of_rival_ = explore(first_rivals_, false, nullptr);
        list_racers(of_hero_, 0, heroes_);
        list_racers(of_rival_, 1, rivals_);
        first_rivals_ = {};
    }
    const Losses& next = *rounds_.back();
    const auto now = std::make_shared<Losses>(&context_.memory());
    std::swap(now->lines, spare_);
    now->moves = next.moves + 1;
    StateList racers(&context_.memory());
    heroes_.select(now->moves, now->heroes);
    rivals_.select(now->moves, racers);
    retrograde.step_back(next, *now, racers, of_rival_);
    has_repeated_ = horizon_ == endless && std::max(heroes_.latest, rivals_.latest) < next.moves &&
                    now->repeats(next);

    // A round is given room for the worst case. One that stays gives back what it has not used.
    if (last_ && next.moves % spacing_ != 0) {
        std::swap(last_->lines, spare_);
        rounds_.pop_back();
    } else if (last_) {
        spare_ = last_->lines.shrink();
    }
    rounds_.push_back(last_ = now);
    // Fresh memory costs as much as a round does, so only a few large ones are worth keeping.
    largest_ = std::max(largest_, now->bytes());
    const MemoryBudget& memory = context_.memory();
    const std::size_t most_bytes = std::min(std::max(6 * largest_, kept_bytes),
                                            (memory.limit() - memory.used() + bytes()) / 3);
    for (; bytes() > most_bytes && rounds_.size() > 2; spacing_ *= 2) {
        std::erase_if(rounds_, [&](const auto& round) {
            return round != last_ && round != rounds_.front() && round->moves % (2 * spacing_) != 0;
        });
    }
    return true;
}

int Pass::cover(const Contest& contest) const {
    const int as_blocker = std::min(most_at(of_rival_, graph_.blocker(contest.rival)),
                                    graph_.moves_to_finish(contest.rival));
    const int rival = std::max(most_at(of_rival_, contest.rival), as_blocker);
    return std::min(most_at(of_hero_, contest.hero), rival - (contest.is_heros_turn ? 0 : 1));
}

std::shared_ptr<const Losses> Pass::round_before(int moves) const {
    const auto after = std::ranges::lower_bound(rounds_, moves, {}, &Losses::moves);
    return after == rounds_.begin() ? nullptr : *std::prev(after);
}

bool Pass::wins(const Losses& losses, const Contest& contest) const {
    const StateId hero = contest.hero;
    if (contest.is_heros_turn) return losses.hero_wins(graph_, hero, contest.rival);
    // A rival with no move is out, and the hero needs only to be in time.
    const StateId rival = graph_.within(losses.moves, contest.rival);
    if (!losses.has_hero(graph_, hero)) return false;
    if (graph_.can_finish(rival)) return graph_.grace(rival) < 0 && graph_.can_finish(hero);
    return std::ranges::all_of(graph_.successors(rival), [&](StateId answer) {
        return graph_.node(answer) == graph_.node(hero) || losses.hero_wins(graph_, hero, answer);
    });
}

void Pass::tell(const Contest& contest, int seat, Bounds& bounds) const {
    const int covered = cover(contest);
    int& no_win_before = bounds.no_win_before[seat];
    auto round = std::ranges::lower_bound(rounds_, no_win_before, {}, &Losses::moves);
    // Later rounds would all be the same as the last.
    if (has_repeated_ && round == rounds_.end() && no_win_before != doomed) --round;
    for (; round != rounds_.end(); ++round) {
        const int moves = (*round)->moves;
        if (moves > covered || moves >= bounds.win_within[seat]) return;
        if (wins(**round, contest)) return bounds.add_win(seat, moves);
        if (is_complete_) no_win_before = std::max(no_win_before, moves + 1);
    }
    if (has_repeated_ && is_complete_ && covered > endless / 2) no_win_before = doomed;
}

}  // namespace racetrack
