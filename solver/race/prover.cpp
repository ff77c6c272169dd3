#include "solver/race/prover.hpp"

#include <algorithm>

namespace racetrack {

/// One call of `answer`.
class Prover::Attempt {
public:
    Attempt(Prover& prover, std::span<Question> questions)
        : prover_(prover),
          context_(prover.context_),
          open_(&context_.memory()),
          columns_(prover.effort_.first_columns) {
        for (std::size_t count = 0; Question & question : questions) {
            if (++count % 4096 == 0) context_.poll();
            if (question.bounds.is_exact()) continue;
            const std::array cars{prover.graph_.id(question.cars[0]),
                                  prover.graph_.id(question.cars[1])};
            for (const int seat : {0, 1}) {
                const Contest contest{cars[seat], cars[other_seat(seat)], question.to_move == seat};
                open_.push_back({contest, seat, &question.bounds});
            }
        }
    }

    void run(const Goal& goal) {
        std::deque<Pass>& passes = prover_.passes_;
        std::optional<Doubt> doubt = goal();
        first_hope_ = doubt.value().from;
        for (const Pass& pass : passes) learn_from(pass);
        if (prover_.narrow_) learn_from(*prover_.narrow_);
        // A limit may have cut the last pass short.
        doubt = goal();
        if (doubt && !passes.empty() &&
            !contests(doubt->from, [&](auto& c) { return passes.back().cover(c); }).empty())
            work_through(passes.back(), doubt->from);
        while ((doubt = goal())) {
            if (!fill_in(*doubt) && !seek_winner(*doubt)) seek_moves(*doubt);
        }
    }

private:
    struct Open {
        Contest contest;
        int seat;
        Bounds* bounds;
    };

    void learn_from(const Pass& pass) {
        for (std::size_t count = 0; const auto& [contest, seat, bounds] : open_) {
            if (++count % 4096 == 0) context_.poll();
            pass.tell(contest, seat, *bounds);
        }
        std::erase_if(open_, [](const Open& open) {
            return open.bounds->no_win_before[open.seat] == open.bounds->win_within[open.seat];
        });
    }

    /// Those of which a pass would tell something between `from` and the horizon of each.
    template <class HorizonOf>
    std::pmr::vector<Contest> contests(int from, HorizonOf horizon_of) const {
        std::pmr::vector<Contest> list(&context_.memory());
        for (const auto& [contest, seat, bounds] : open_) {
            const int horizon = horizon_of(contest);
            const int first = std::max(from, bounds->no_win_before[seat]);
            if (first <= horizon && first < bounds->win_within[seat])
                list.emplace_back(contest).horizon = horizon;
        }
        return list;
    }

    Pass plan(int from, int horizon, std::optional<int> detour = std::nullopt) const {
        return {prover_.graph_, context_, contests(from, [&](auto&) { return horizon; }), nullptr,
                detour};
    }

    void work_through(Pass& pass, int from) {
        while (pass.advance(prover_.retrograde_, prover_.effort_.kept_bytes)) {
            const auto [on_rivals, on_lines] = prover_.retrograde_.work();
            if (on_rivals + on_lines > prover_.effort_.most_work)
                throw LimitReached(Limit::gave_up);
            if (pass.moves() >= from) learn_from(pass);
        }
        learn_from(pass);
    }

    /// Works out again the rounds that a pass did not keep, for these positions alone and so for
    /// few states. False if that would tell nothing.
    bool fill_in(const Doubt& doubt) {
        std::deque<Pass>& passes = prover_.passes_;
        for (std::size_t count = passes.size(); count > 0; --count) {
            const Pass& pass = passes[count - 1];
            const auto base = pass.round_before(doubt.from);
            const auto list = contests(doubt.from, [&](const Contest& contest) {
                return std::min({doubt.to, pass.moves(), pass.cover(contest)});
            });
            if (!base || list.empty()) continue;
            while (passes.size() > count) passes.pop_back();
            work_through(passes.emplace_back(prover_.graph_, context_, list, base, std::nullopt),
                         doubt.from);
            return true;
        }
        return false;
    }

    /// After a complete pass, looks further ahead with a hero that keeps near its best lines:
    /// any win proves the winner. False if that is not worth its cost.
    bool seek_winner(const Doubt& doubt) {
        if (doubt.to != doomed || !std::exchange(may_narrow_, false)) return false;
        // A rival that has held the hero up for so long can mostly do so again, and a longer delay
        // needs wider ways round.
        const int delay = doubt.from - first_hope_;
        Pass pass = plan(doubt.from, doubt.from + 2 * delay / 3 + 1, 2 + delay / 12);
        if (2 * pass.columns() > columns_) return false;
        work_through(prover_.narrow_.emplace(std::move(pass)), doubt.from);
        return true;
    }

    /// A complete pass, of about three times the last one's cost. So all that fail cost less
    /// than the one that succeeds.
    void seek_moves(const Doubt& doubt) {
        const auto fits = [&](int horizon, int times) {
            return plan(doubt.from, horizon).columns() <= times * columns_;
        };
        // No horizon proves a draw, but an endless pass has a column for every state. It waits
        // until that fits, or until the race is several times as long as either car alone.
        const FinishTable& table = prover_.table_;
        const bool fits_all = table.reachable_states() - table.doomed_states() <= columns_;
        int horizon = doubt.from;
        if (doubt.to == doomed && (fits_all || horizon > 4 * first_hope_ + 16)) {
            horizon = Pass::endless;
        } else {
            // A win that is known is seldom beaten by much.
            if (doubt.to != doomed && fits(doubt.to, 2)) horizon = doubt.to;
            for (int next = horizon + 1;
                 next <= std::min(doubt.to, 2 * doubt.from) && fits(next, 1);
                 next += 1 + (next - doubt.from) / 4)
                horizon = next;
        }
        prover_.passes_.clear();
        Pass& pass = prover_.passes_.emplace_back(plan(doubt.from, horizon));
        const Retrograde::Work before = prover_.retrograde_.work();
        work_through(pass, doubt.from);
        // The work on the rivals hardly grows with the columns. Where it is most, they may grow
        // more.
        const Retrograde::Work after = prover_.retrograde_.work();
        const std::uint64_t fixed_share =
            (after.on_rivals - before.on_rivals) / (after.on_lines - before.on_lines + 1);
        columns_ = std::min<std::uint64_t>(3 + fixed_share, 8) *
                   std::max(pass.columns(), columns_ / 2 + 1);
        may_narrow_ = true;
    }

    Prover& prover_;
    SearchContext& context_;
    std::pmr::vector<Open> open_;
    /// What the next pass may have in a round, on average.
    std::uint64_t columns_;
    /// The fewest moves in doubt at the outset: those of the quicker car alone.
    int first_hope_ = 0;
    bool may_narrow_ = false;
};

Prover::Prover(const FinishTable& table, SearchContext& context, const Effort& effort)
    : context_(context),
      table_(table),
      effort_(effort),
      graph_(table, context),
      retrograde_(graph_, context) {}

void Prover::answer(std::span<Question> questions, const Goal& goal) {
    const auto limit = limit_of([&] { Attempt(*this, questions).run(goal); });
    // The next question may fit where this one did not.
    if (limit == Limit::memory) {
        passes_.clear();
        narrow_.reset();
    }
    if (limit) throw LimitReached(*limit);
}

}  // namespace racetrack
