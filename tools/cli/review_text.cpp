#include "tools/cli/review_text.hpp"

#include <fmt/ranges.h>

#include "tools/cli/board.hpp"
#include "tools/cli/line_text.hpp"

namespace racetrack::cli {
namespace {

std::string best_play(const Assessment& race) {
    const Value& value = race.value;
    const std::string text =
        value.winner ? fmt::format("{} wins in {}", seat_name(value.winner), value.moves)
                     : "a draw";
    return race.proved() ? text : text + " (unproved)";
}

Tint tint_of(const ReviewedMove& move) {
    if (move.grade == Grade::blunder || !move.ply.turn.survives()) return Tint::red;
    return symbol_of(move.grade).empty() ? Tint::plain : Tint::yellow;
}

class Annotator {
public:
    Annotator(const Review& review, const Console& console)
        : match_(*review.match), review_(review), console_(console) {}

    std::string picture() const {
        const std::string key = is_alone() ? "numbers: moves"
                                           : fmt::format("{}: first car; {}: second car",
                                                         trail_marks[0], trail_marks[1]);
        return marked_track(match_.referee(), console_, key, [&](draw::TextPicture& picture) {
            if (is_alone()) return picture.number_moves(match_.path(0), car_tints[0]);
            for (const int seat : {1, 0}) {
                for (const State& stop : match_.path(seat))
                    picture.mark(stop.at, trail_marks[seat], car_tints[seat]);
            }
        });
    }

    std::string table() const {
        if (review_.moves.empty()) return "";
        Rows rows;
        std::vector<Tint> tints;
        const auto add = [&](Tint tint, std::vector<std::string> row) {
            if (is_alone()) {
                row.erase(row.begin() + 6);
                row.erase(row.begin() + 1);
            }
            rows.push_back(std::move(row));
            tints.push_back(tint);
        };
        add(Tint::bold, {"move", "car", "to", "velocity", "to go", "cost", "best play", "comment"});
        for (int seat = 0; const ReviewedCar& car : review_.cars) {
            add(Tint::plain,
                {"0", std::string(seat_name(seat)), to_string(match_.path(seat).front().at), "",
                 number(car.start_optimum), "",
                 seat == 1 && review_.race ? best_play(*review_.race) : "", start_comment(car)});
            ++seat;
        }
        for (const ReviewedMove& move : review_.moves) {
            const Ply& ply = move.ply;
            const State& to = ply.turn.verdict.next;
            add(tint_of(move),
                {std::to_string(ply.move), std::string(seat_name(ply.seat)),
                 ply.acceleration ? fmt::format("{} {}", to_string(to.at), symbol_of(move.grade))
                                  : "-",
                 ply.acceleration ? to_string(to.velocity) : "", number(move.moves_left),
                 move.cost > 0 && move.cost != doomed ? fmt::format("+{}", *move.cost) : "",
                 move.race ? best_play(*move.race) : "", comment(move)});
        }
        const std::string plain = as_table(rows, is_alone() ? "><>>><" : "><<>>><<");
        std::string text;
        std::string_view rest = plain;
        for (const Tint tint : tints) text += console_.styled(take_line(rest), tint) + '\n';
        return text + '\n';
    }

    std::string summary() const {
        std::string text;
        if (review_.race) {
            text +=
                fmt::format("With best play from these starts: {}.\n", best_play(*review_.race));
        }
        for (const ReviewedMove& move : review_.moves) {
            if (move.thrown == Thrown::nothing) continue;
            text += fmt::format(
                "{} threw away {} on move {}{}.\n", subject(move.ply.seat),
                move.thrown == Thrown::win ? "a won race" : "the draw", move.ply.move,
                move.better ? fmt::format("; {} kept it", to_string(*move.better)) : "");
        }
        for (int seat = 0; seat < std::ssize(review_.cars); ++seat) text += fate(seat);
        if (!match_.is_over()) text += outlook();
        if (review_.is_rated && !review_.optimum) text += "No line finishes on this track.\n";
        for (int seat = 0; seat < std::ssize(review_.cars); ++seat) text += tally(seat);
        return text;
    }

private:
    bool is_alone() const { return review_.cars.size() == 1; }

    std::string subject(int seat) const {
        return is_alone() ? "The car" : fmt::format("The {} car", seat_name(seat));
    }

    static std::string number(std::optional<int> moves) {
        if (!moves) return "";
        return moves == doomed ? "-" : std::to_string(*moves);
    }

    std::string start_comment(const ReviewedCar& car) const {
        if (!review_.optimum || car.start_optimum == review_.optimum) return "";
        std::string text = car.start_optimum
                               ? fmt::format("a slower start, by {}",
                                             counted(*car.start_optimum - *review_.optimum, "move"))
                               : "no line finishes from this start";
        if (is_alone()) text += fmt::format("; {} was best", to_string(car.best_line.front().at));
        return text;
    }

    std::string comment(const ReviewedMove& move) const {
        const Ply& ply = move.ply;
        std::vector<std::string> parts;
        if (ply.is_illegal()) {
            parts.emplace_back("illegal");
        } else if (ply.turn.after.winner) {
            parts.emplace_back("finish");
        } else if (const auto incident = incident_of(match_.referee(), ply)) {
            parts.push_back(in_words(*incident, match_.referee()));
        } else if (review_.cars[ply.seat].doomed_at == ply.move) {
            parts.emplace_back("a crash is now certain");
        } else if (move.cost == doomed) {
            parts.emplace_back("can no longer finish");
        }
        if (move.thrown != Thrown::nothing) {
            parts.emplace_back(move.thrown == Thrown::win ? "throws away the win"
                                                          : "throws away the draw");
        } else if (move.race_missed) {
            parts.emplace_back(move.race_missed->winner == ply.seat ? "wins later"
                                                                    : "loses sooner");
        } else if (move.grade == Grade::best && move.cost > 0) {
            parts.emplace_back("best, given the other car");
        } else if (parts.empty() && is_alone() && move.cost > 0) {
            parts.push_back(fmt::format("loses {}", counted(*move.cost, "move")));
        }
        if (move.better) {
            const bool is_only_faster = move.race && !move.race_missed && move.cost != doomed;
            parts.push_back(fmt::format("{} was {}", to_string(*move.better),
                                        is_only_faster ? "faster" : "best"));
        }
        return fmt::to_string(fmt::join(parts, "; "));
    }

    std::string fate(int seat) const {
        const ReviewedCar& car = review_.cars[seat];
        const std::optional<Incident> incident = match_.incident(seat);
        if (incident && incident->move == 0) {
            return fmt::format("{} {}.{}\n", subject(seat), in_words(*incident, match_.referee()),
                               is_alone() ? "\nTo allow another start, or to list steps, give "
                                            "--start X,Y."
                                          : "");
        }
        std::string text;
        if (car.doomed_at) {
            text += fmt::format("{} was certain to crash {}.\n", subject(seat),
                                car.doomed_at == 0 ? "from the start"
                                                   : fmt::format("after move {}", *car.doomed_at));
        }
        if (!incident) return text;
        return text +
               fmt::format("Move {}{}: {} {}.\n", incident->move,
                           match_.status_of(seat) == GameStatus::illegal ? " is illegal" : "",
                           lower_case(subject(seat)), in_words(*incident, match_.referee()));
    }

    std::string outlook() const {
        if (review_.moves.empty()) return "";
        const ReviewedMove& last = review_.moves.back();
        if (last.race) {
            return fmt::format("With best play from here: {}.\n", best_play(*last.race));
        }
        if (!is_alone() || last.moves_left.value_or(doomed) == doomed) return "";
        return fmt::format("From here the finish takes {}, for {} in all.\n",
                           counted(*last.moves_left, "more move"),
                           last.ply.move + *last.moves_left);
    }

    std::string tally(int seat) const {
        std::vector<std::string> parts;
        for (const Grade grade : {Grade::best, Grade::inaccuracy, Grade::mistake, Grade::blunder}) {
            const auto count = std::ranges::count_if(review_.moves, [&](const ReviewedMove& move) {
                return move.ply.seat == seat && move.grade == grade;
            });
            if (count == 0) continue;
            std::string part =
                counted(count, grade == Grade::best ? "best move" : to_string(grade));
            if (grade == Grade::inaccuracy && count > 1)
                part = fmt::format("{} inaccuracies", count);
            if (grade != Grade::best) part += fmt::format(" ({})", symbol_of(grade));
            parts.push_back(std::move(part));
        }
        if (parts.empty()) return "";
        return fmt::format("{} made {}.\n", subject(seat), fmt::join(parts, ", "));
    }

    const Match& match_;
    const Review& review_;
    const Console& console_;
};

}  // namespace

std::string review_text(const Review& review, const Console& console) {
    const Annotator annotator(review, console);
    return annotator.picture() + annotator.table() + annotator.summary();
}

}  // namespace racetrack::cli
