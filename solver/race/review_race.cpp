#include "solver/race/review_race.hpp"

#include "solver/race/solo_choice.hpp"

namespace racetrack {
namespace {

/// Gives the context a shorter time limit for as long as it lives.
class TimeShare {
public:
    /// One of `shares` equal parts of the time left; `otherwise` if there is no limit.
    TimeShare(SearchContext& context, int shares, std::optional<double> otherwise)
        : context_(context), left_(context.seconds_left()), began_(context.seconds()) {
        context.allow_seconds(left_ ? *left_ / shares : otherwise);
    }
    TimeShare(const TimeShare&) = delete;
    TimeShare& operator=(const TimeShare&) = delete;
    ~TimeShare() {
        if (left_) *left_ -= context_.seconds() - began_;
        context_.allow_seconds(left_);
    }

private:
    SearchContext& context_;
    std::optional<double> left_;
    double began_;
};

/// Judges each move of a race of two by its value.
class RaceRater {
public:
    RaceRater(Duel& duel, SearchContext& context, std::optional<double> position_seconds,
              Review& result)
        : duel_(duel), context_(context), position_seconds_(position_seconds), result_(result) {
        std::array<int, 2> made{};
        for (const ReviewedMove& move : result.moves) {
            stands_.push_back({&move.ply.before, made});
            if (move.ply.acceleration && !move.ply.is_illegal()) ++made[move.ply.seat];
        }
        stands_.push_back({&result.match->position(), made});
    }

    /// From the last move back: the late positions are quick, and leave their time to the others.
    void rate() {
        duel_.prepare();
        // One share for each position, and one for the best lines.
        int shares = static_cast<int>(stands_.size()) + 1;
        for (std::size_t index = stands_.size(); index-- > 0;) {
            const TimeShare share = next_share(shares--);
            assess(index);
            if (index + 1 < stands_.size()) judge(index);
        }
        for (std::size_t index = 1; index < stands_.size(); ++index) {
            if (stands_[index - 1].race.winner_proved() && !stands_[index].race.winner_proved())
                try_again(index);
        }
        for (const Stand& stand : stands_) note(stand.race);
        result_.race = stands_.front().race;
        sum_up(duel_.table(), result_);
        const TimeShare share = next_share(1);
        find_best_lines();
    }

private:
    /// The position before a move, or after the last.
    struct Stand {
        const Position* position;
        std::array<int, 2> made;  ///< Each car's moves so far.
        Assessment race;          ///< It counts those too.
    };

    TimeShare next_share(int shares, double times = 1) {
        constexpr std::size_t long_game = 2000;
        // A position costs something even with no time left, and in a long game that adds up.
        if (stands_.size() > long_game) context_.poll();
        return {context_, shares,
                position_seconds_ ? std::optional(*position_seconds_ * times) : std::nullopt};
    }

    void assess(std::size_t index) {
        Stand& stand = stands_[index];
        stand.race = duel_.assess(*stand.position).after(stand.made);
    }

    /// The position follows one whose winner is known, so the move between is worth more time.
    void try_again(std::size_t index) {
        constexpr int times = 4;
        const TimeShare share = next_share(2, times);
        assess(index);
        judge(index - 1);
        if (index + 1 < stands_.size()) judge(index);
    }

    void find_best_lines() {
        if (!result_.race->proved()) return;
        PlayedRace best = duel_.play_out(result_.match->start());
        if (!note(best.assessment)) return;
        for (const int seat : {0, 1}) result_.cars[seat].best_line = std::move(best.paths[seat]);
        for (const ReviewedCar& car : result_.cars) {
            for (const std::size_t index : car.costliest) {
                ReviewedMove& move = result_.moves[index];
                if (!move.race_missed || move.race_missed->winner == other_seat(move.ply.seat))
                    continue;
                PlayedRace better = duel_.play_out(move.ply.before);
                if (better.assessment.proved())
                    move.better_line = std::move(better.paths[move.ply.seat]);
            }
        }
    }

    bool note(const Assessment& assessment) {
        if (!result_.limit) result_.limit = assessment.limit;
        return assessment.proved();
    }

    /// Nothing if the car is stuck, or no move is proved best or to win.
    std::optional<Turn> best_turn(const Ply& ply, bool takes_estimate = false) {
        const BestMove best = duel_.best_move(ply.before);
        const bool is_sure =
            note(best.assessment) || best.assessment.bounds.sure_winner() == ply.seat;
        if ((!is_sure && !takes_estimate) || !best.acceleration) return std::nullopt;
        return take_turn(duel_.referee(), ply.before, *best.acceleration);
    }

    /// Where the values tell nothing, the move keeps the grade that it has against the free ones.
    void judge(std::size_t index) {
        ReviewedMove& move = result_.moves[index];
        const Ply& ply = move.ply;
        if (ply.is_illegal()) {
            if (const auto best = best_turn(ply)) move.better = best->target;
            return;
        }
        const Assessment& before = stands_[index].race;
        const Assessment& after = stands_[index + 1].race;
        move.race = after;
        if (!ply.acceleration || ply.is_missed() || ply.before.is_decided()) return;
        // That a move changes the winner is certain before the moves are counted.
        const bool changes_winner = before.value.winner != after.value.winner;
        if ((before.proved() && after.proved()) ||
            (changes_winner && before.winner_proved() && after.winner_proved())) {
            judge_by_values(move, before.value, after.value);
        } else if (before.value.winner == ply.seat &&
                   after.bounds.no_win_before[ply.seat] == doomed) {
            const auto best = best_turn(ply, true);
            if (!best || best->target == ply.turn.target) return;
            move.better = best->target;
            move.grade = grade_of(move.loss = doomed);
            if (before.winner_proved()) move.thrown = Thrown::win;
        }
    }

    void judge_by_values(ReviewedMove& move, const Value& before, const Value& after) {
        const int seat = move.ply.seat;
        const bool is_worse = after.score_for(seat) < before.score_for(seat);
        if (!is_worse && move.cost.value_or(0) == 0) {
            move.grade = move.cost ? Grade::best : Grade::none;
            return;
        }
        if (is_worse) move.race_missed = before;
        if (before.winner != after.winner) move.thrown = before.winner ? Thrown::win : Thrown::draw;
        const auto best = best_turn(move.ply);
        const int best_left = best ? duel_.table().moves(best->verdict.next) : doomed;
        const int left = move.moves_left.value_or(doomed);
        if (!best && !is_worse) return;
        move.better.reset();
        if (best && (is_worse || best_left < left)) move.better = best->target;

        move.loss = move.better && best_left < left ? moves_lost(left, best_left) : 0;
        if (is_worse && move.loss != doomed) move.loss = std::abs(after.moves - before.moves);
        if (move.thrown != Thrown::nothing) move.loss = doomed;
        move.grade = grade_of(move.loss);
    }

    Duel& duel_;
    SearchContext& context_;
    std::optional<double> position_seconds_;
    Review& result_;
    std::vector<Stand> stands_;
};

}  // namespace

void rate_by_values(Review& review, Duel& duel, SearchContext& context,
                    std::optional<double> position_seconds) {
    RaceRater(duel, context, position_seconds, review).rate();
}

}  // namespace racetrack
