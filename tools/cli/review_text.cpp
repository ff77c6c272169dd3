#include "tools/cli/review_text.hpp"

#include <fmt/ranges.h>

#include <ranges>

#include "tools/cli/board.hpp"

namespace racetrack::cli {
namespace {

std::string best_play(const Assessment& race) {
    const Value& value = race.value;
    const std::string text =
        value.winner ? fmt::format("{} wins in {}", seat_name(value.winner), moves_in_words(race))
                     : "a draw";
    return race.winner_proved() ? text : text + " (unproved)";
}

Tint tint_of(const ReviewedMove& move) {
    if (move.grade == Grade::blunder || !move.ply.turn.survives()) return Tint::red;
    return symbol_of(move.grade).empty() ? Tint::plain : Tint::yellow;
}

bool is_alone(const Review& review) {
    return review.cars.size() == 1;
}

std::string subject(const Review& review, int seat) {
    return capitalised(name_of(*review.match, seat));
}

/// Tables are laid out for ASCII, so a name in another script gives way to the seat's.
std::string short_name(const Match& match, int seat) {
    const std::string& name = match.livery(seat).name;
    const bool fits =
        !name.empty() && std::ranges::all_of(name, [](unsigned char c) { return c < 128; });
    return fits ? name : std::string(seat_name(seat));
}

std::string number(std::optional<int> moves) {
    if (!moves) return "";
    return moves == doomed ? "-" : std::to_string(*moves);
}

std::string start_comment(const Review& review, const ReviewedCar& car) {
    if (!review.optimum || car.start_optimum == review.optimum) return "";
    std::string text = car.start_optimum
                           ? fmt::format("a slower start, by {}",
                                         counted(*car.start_optimum - *review.optimum, "move"))
                           : "no line finishes from this start";
    if (is_alone(review)) text += fmt::format("; {} was best", to_string(car.best_line.front().at));
    return text;
}

std::string comment(const Review& review, const ReviewedMove& move) {
    const Ply& ply = move.ply;
    std::vector<std::string> parts;
    if (ply.is_illegal()) {
        parts.emplace_back("illegal");
    } else if (ply.is_missed()) {
        parts.emplace_back("misses the turn");
    } else if (ply.finishes()) {
        parts.emplace_back("finish");
    } else if (const auto incident = incident_of(review.match->referee(), ply)) {
        parts.push_back(in_words(*incident, review.match->referee()));
    } else if (review.cars[ply.seat].doomed_at == ply.move) {
        parts.emplace_back("a crash is now certain");
    } else if (move.cost == doomed) {
        parts.emplace_back("can no longer finish");
    }
    if (move.thrown != Thrown::nothing) {
        parts.emplace_back(move.thrown == Thrown::win ? "throws away the win"
                                                      : "throws away the draw");
    } else if (move.race_missed) {
        parts.emplace_back(fmt::format(
            move.race_missed->winner == ply.seat ? fmt::runtime("wins later by {}")
                                                 : fmt::runtime("loses sooner by {}"),
            counted(std::abs(move.race->value.moves - move.race_missed->moves), "move")));
    } else if (move.grade == Grade::best && move.cost > 0) {
        parts.emplace_back("best, given the other car");
    } else if (move.loss > 0 && move.loss != doomed && !move.fortune) {
        parts.push_back(fmt::format("loses {}", counted(move.loss, "move")));
    }
    if (!is_alone(review) && review.cars[ply.seat].lost_at == ply.move)
        parts.emplace_back("lost for good");
    if (const auto& aim = ply.turn.luck.target)
        parts.push_back("chance sends it to " + to_string(*aim));
    if (const auto& start = ply.turn.luck.restart)
        parts.push_back("starts again on " + to_string(*start));
    if (move.better) {
        const bool is_only_faster = !is_alone(review) && !move.race_missed && move.cost != doomed;
        parts.push_back(
            fmt::format("{} was {}", to_string(*move.better), is_only_faster ? "faster" : "best"));
    }
    return fmt::to_string(fmt::join(parts, "; "));
}

std::string incidents(const Review& review, int seat) {
    const ReviewedCar& car = review.cars[seat];
    const std::optional<Incident> incident = review.match->incident(seat);
    if (incident && incident->move == 0) {
        return fmt::format("{} {}.{}\n", subject(review, seat),
                           in_words(*incident, review.match->referee()),
                           is_alone(review) ? "\nTo allow another start, or to list steps, give "
                                              "--start X,Y."
                                            : "");
    }
    std::string text;
    if (car.doomed_at) {
        text += fmt::format(
            "{} was certain to crash {}.\n", subject(review, seat),
            car.doomed_at == 0 ? "from the start" : fmt::format("after move {}", *car.doomed_at));
    }
    if (!incident) return text;
    return text +
           fmt::format("Move {}{}: {} {}.\n", incident->move,
                       review.match->status_of(seat) == GameStatus::illegal ? " is illegal" : "",
                       name_of(*review.match, seat), in_words(*incident, review.match->referee()));
}

std::string outlook(const Review& review) {
    if (review.moves.empty()) return "";
    const ReviewedMove& last = review.moves.back();
    if (last.race) {
        return fmt::format("With best play from here: {}.\n", best_play(*last.race));
    }
    if (!is_alone(review) || last.moves_left.value_or(doomed) == doomed) return "";
    return fmt::format("From here the finish takes {}, for {} in all.\n",
                       counted(*last.moves_left, "more move"), last.ply.move + *last.moves_left);
}

std::string grade_counts(const Review& review, int seat) {
    std::vector<std::string> parts;
    for (const Grade grade : {Grade::best, Grade::inaccuracy, Grade::mistake, Grade::blunder}) {
        const auto count = std::ranges::count_if(review.moves, [&](const ReviewedMove& move) {
            return move.ply.seat == seat && move.grade == grade;
        });
        if (count == 0) continue;
        std::string part = counted(count, grade == Grade::best ? "best move" : to_string(grade));
        if (grade == Grade::inaccuracy && count > 1) part = fmt::format("{} inaccuracies", count);
        if (grade != Grade::best) part += fmt::format(" ({})", symbol_of(grade));
        parts.push_back(std::move(part));
    }
    if (parts.empty()) return "";
    return fmt::format("{} made {}.\n", subject(review, seat), fmt::join(parts, ", "));
}

std::string review_picture(const Review& review, const Console& console) {
    const Match& match = *review.match;
    std::vector<std::string> keys(match.cars());
    for (int seat = 0; seat < match.cars(); ++seat)
        keys[seat] = fmt::format("{}: {}", trail_marks[seat], name_of(match, seat));
    const std::string key =
        is_alone(review) ? "numbers: moves" : fmt::to_string(fmt::join(keys, "; "));
    return marked_track(review.match->referee(), console, key, [&](draw::TextPicture& picture) {
        if (is_alone(review)) return picture.number_moves(review.match->path(0), car_tints[0]);
        for (int seat = match.cars(); seat-- > 0;) {
            for (const State& stop : review.match->path(seat))
                picture.mark(stop.at, trail_marks[seat], cli::tint_of(match, seat));
        }
    });
}

std::vector<std::string> row_of(const Review& review, const ReviewedMove& move) {
    const Ply& ply = move.ply;
    const auto amount = [&](double cost) {
        const bool counts_moves = review.cars.front().odds && review.cars.front().odds->moves;
        const std::string text =
            counts_moves ? fmt::format("{:+.2f}", cost) : fmt::format("{:+.2f}%", 100 * cost);
        return text.substr(1).starts_with("0.00") ? "" : text;
    };
    std::string cost = move.cost > 0 && move.cost != doomed ? fmt::format("+{}", *move.cost) : "";
    std::string verdict = move.race ? best_play(*move.race) : "";
    if (move.fortune) {
        cost = amount(move.fortune->by_choice);
        verdict = amount(move.fortune->by_luck);
    }
    return {std::to_string(ply.move),
            short_name(*review.match, ply.seat),
            ply.acceleration
                ? fmt::format("{} {}", to_string(ply.turn.target), symbol_of(move.grade))
                : "-",
            ply.acceleration ? to_string(ply.turn.verdict.next.velocity) : "",
            move.odds ? in_words(*move.odds) : number(move.moves_left),
            cost,
            verdict,
            comment(review, move)};
}

std::string review_table(const Review& review, const Console& console) {
    if (review.moves.empty()) return "";
    const std::optional<Odds>& odds = review.cars.front().odds;
    Rows rows;
    std::vector<Tint> tints;
    const auto add = [&](Tint tint, std::vector<std::string> row) {
        if (review.cars.size() != 2 && !odds) row.erase(row.begin() + 6);
        if (is_alone(review)) row.erase(row.begin() + 1);
        rows.push_back(std::move(row));
        tints.push_back(tint);
    };
    add(Tint::bold, {"move", "car", "to", "velocity", "to go", odds ? "choice" : "cost",
                     odds ? "luck" : "best play", "comment"});
    for (int seat = 0; const ReviewedCar& car : review.cars) {
        add(Tint::plain,
            {"0", short_name(*review.match, seat), to_string(review.match->path(seat).front().at),
             "", odds ? in_words(*odds) : number(car.start_optimum), "",
             seat == 1 && review.race ? best_play(*review.race) : "", start_comment(review, car)});
        ++seat;
    }
    for (const ReviewedMove& move : review.moves) add(tint_of(move), row_of(review, move));
    const std::string plain = as_table(rows, odds               ? "><>>>><"
                                             : is_alone(review) ? "><>>><"
                                                                : "><<>>><<");
    std::string text;
    std::string_view rest = plain;
    for (const Tint tint : tints) text += console.styled(take_line(rest), tint) + '\n';
    return text + '\n';
}

/// Each car's result, and its costliest moves with the lines that it missed.
std::string review_opening(const Review& review, const Console& console) {
    std::string text;
    for (const int seat : seats_by_place(*review.match)) {
        text += console.styled(subject(review, seat), Tint::bold) + ": " +
                result_in_words(review, seat) + ".\n";
        for (const std::size_t index : review.cars[seat].costliest) {
            const ReviewedMove& move = review.moves[index];
            text += console.styled(
                        fmt::format("  move {}{} to {}: {}", move.ply.move, symbol_of(move.grade),
                                    to_string(move.ply.turn.target), comment(review, move)),
                        tint_of(move)) +
                    '\n';
            if (move.better_line.empty()) continue;
            constexpr std::size_t most_nodes = 10;
            const auto nodes =
                move.better_line | std::views::drop(1) | std::views::take(most_nodes) |
                std::views::transform([](const State& stop) { return to_string(stop.at); });
            text += console.styled(
                        fmt::format("    better: {}{}", fmt::join(nodes, " "),
                                    move.better_line.size() > most_nodes + 1 ? " and on" : ""),
                        Tint::dim) +
                    '\n';
        }
    }
    return text + '\n';
}

std::string review_summary(const Review& review) {
    std::string text;
    if (review.race) {
        text += fmt::format("With best play from these starts: {}.\n", best_play(*review.race));
    }
    for (const ReviewedMove& move : review.moves) {
        if (move.thrown == Thrown::nothing) continue;
        text +=
            fmt::format("{} threw away {} on move {}{}.\n", subject(review, move.ply.seat),
                        move.thrown == Thrown::win ? "a won race" : "the draw", move.ply.move,
                        move.better ? fmt::format("; {} kept it", to_string(*move.better)) : "");
    }
    for (int seat = 0; seat < std::ssize(review.cars); ++seat) text += incidents(review, seat);
    if (!review.match->is_over()) text += outlook(review);
    if (review.is_rated && !review.optimum && !review.cars.front().odds)
        text += "No line finishes on this track.\n";
    for (int seat = 0; seat < std::ssize(review.cars); ++seat) text += grade_counts(review, seat);
    return text;
}

}  // namespace

void print_review(const ReviewResult& result, const MoveListOption& list, Console& console) {
    const Review& review = result.review;
    console.print(review_opening(review, console));
    if (result.lists_moves) {
        console.print(review_picture(review, console));
        const std::size_t moves = review.moves.empty() ? 0 : review.moves.back().ply.move;
        console.print(list.shown(moves, [&] { return review_table(review, console); }));
    }
    console.print(review_summary(review));
}

}  // namespace racetrack::cli
