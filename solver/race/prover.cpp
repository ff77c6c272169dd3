// For each car as the hero: can it force a finish within j moves, whatever its rival does?
//
// The answer for one j is a round: a bit matrix with a column for each hero state, and a bit
// wherever a rival state stops it. The next round follows from it, as the rival's choice of move is
// an OR of rows and the hero's an AND of columns. A hero state needs a column only if it could
// finish in j moves alone, a blocker needs a row only if it stops some hero, and equal rows are
// stored once.
//
// A pass is the rounds of one horizon. A complete pass proves wins and their absence, and costs
// about three times as much as the last. A narrow one keeps the hero near its best lines, so it
// looks further but proves only wins. The prover takes turns with the two, until the bounds settle
// the question by minimax. As a last resort a pass runs until its rounds repeat, which proves a
// draw where neither car wins. Under `turns: equal` a car that can force a level finish denies its
// rival a win, so most draws are proved under a horizon too.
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
            for (const int seat : {0, 1}) add_contests(question, seat);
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
        Bounds* of_question;
        /// If the hero is content to finish in the same round as its rival: the bounds of that.
        std::optional<Bounds> of_level_finish;

        Bounds& bounds() { return of_level_finish ? *of_level_finish : *of_question; }
        const Bounds& bounds() const { return of_level_finish ? *of_level_finish : *of_question; }
    };

    /// Where the round is played out, most draws are level finishes. A horizon can prove those:
    /// a car that can force one, or better, leaves its rival no win.
    void add_contests(Question& question, int seat) {
        RaceGraph& graph = prover_.graph_;
        const StateId hero = graph.id(question.cars[seat]);
        const auto contest = [&](int grace) {
            return Contest{hero, graph.id(question.cars[other_seat(seat)], grace),
                           question.to_move == seat};
        };
        const bool is_equal = prover_.table_.graph().referee().rules().turns == Turns::equal;
        open_.push_back({contest(is_equal && seat == 0 ? 1 : 0), seat, &question.bounds});
        if (const int alone = graph.moves_to_finish(hero); is_equal && alone != doomed)
            open_.push_back(
                {contest(seat == 0 ? 0 : -1), seat, &question.bounds, Bounds{{alone, alone}}});
    }

    void learn_from(const Pass& pass) {
        for (std::size_t count = 0; Open & open : open_) {
            if (++count % 4096 == 0) context_.poll();
            pass.tell(open.contest, open.seat, open.bounds());
            if (open.bounds().win_within[open.seat] != doomed)
                open.of_question->no_win_before[other_seat(open.seat)] = doomed;
        }
        std::erase_if(open_, [](const Open& open) {
            const Bounds& whole = *open.of_question;
            if (open.of_level_finish &&
                (whole.sure_winner() || whole.no_win_before[other_seat(open.seat)] == doomed))
                return true;
            return open.bounds().no_win_before[open.seat] == open.bounds().win_within[open.seat];
        });
    }

    /// Those of which a pass would tell something between `from` and the horizon of each.
    template <class HorizonOf>
    std::pmr::vector<Contest> contests(int from, HorizonOf horizon_of) const {
        std::pmr::vector<Contest> list(&context_.memory());
        for (const Open& open : open_) {
            const int horizon = horizon_of(open.contest);
            const int first = std::max(from, open.bounds().no_win_before[open.seat]);
            if (first <= horizon && first < open.bounds().win_within[open.seat])
                list.emplace_back(open.contest).horizon = horizon;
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
