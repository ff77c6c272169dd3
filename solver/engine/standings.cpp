// How each car of a game fared, and why.
#include "solver/engine/internal.hpp"

namespace racetrack {
namespace {

/// Against the winner or, for the winner, against the next car.
std::string margin_in_words(const Review& review, int seat) {
    const Match& match = *review.match;
    const bool has_won = match.place(seat) == 1;
    std::optional<int> other;
    for (int rival = 0; rival < match.cars(); ++rival) {
        const std::optional<int> time = review.cars[rival].time;
        if (rival == seat || !time || (!has_won && match.place(rival) != 1)) continue;
        if (!other || time < review.cars[*other].time) other = rival;
    }
    if (!other || !review.cars[seat].time) return "";
    const int gap = std::abs(*review.cars[seat].time - *review.cars[*other].time);
    const std::string name = name_of(match, *other);
    if (gap > 0)
        return fmt::format(", {} {} {}", counted(gap, "move"), has_won ? "ahead of" : "behind",
                           name);
    if (match.place(seat) == match.place(*other)) return ", level with " + name;
    return has_won ? fmt::format(", level with {} but across the line first", name)
                   : fmt::format(", level with {}, who crossed first", name);
}

std::string standing_in_words(const Review& review, int seat) {
    const Match& match = *review.match;
    const std::string moves = counted(match.moves_of(seat), "move");
    if (const std::optional<Incident> fault = match.incident(seat)) {
        std::string deed = in_words(*fault, match.referee());
        if (fault->move == 0) return deed;
        return fmt::format("{} on move {}: {}",
                           match.status_of(seat) == GameStatus::illegal ? "illegal" : "out",
                           fault->move, deed);
    }
    if (const std::optional<int> place = match.place(seat)) {
        constexpr std::array suffixes{"st", "nd", "rd", "th"};
        if (match.cars() == 1) return "finished in " + moves;
        return fmt::format("{}{} in {}{}", *place, suffixes[std::min(*place, 4) - 1], moves,
                           margin_in_words(review, seat));
    }
    const std::optional<int> time = review.cars[seat].time;
    if (has_dice(match)) return "not home after " + moves;
    if (!time)
        return (review.is_rated && match.position().car(seat) ? "cannot finish after "
                                                              : "not home after ") +
               moves;
    return fmt::format("{} to go after {}{}", *time - match.moves_of(seat), moves,
                       margin_in_words(review, seat));
}

}  // namespace

std::string name_of(const Match& match, int seat) {
    if (const std::string& name = match.livery(seat).name; !name.empty()) return name;
    return match.cars() == 1 ? "the car" : fmt::format("the {} car", seat_name(seat));
}

std::string in_words(const Incident& incident, const Referee& referee) {
    const std::string at = to_string(incident.at);
    const std::string change =
        fmt::format("changes the velocity from {} to {}, but ", to_string(incident.velocity_before),
                    to_string(incident.velocity));
    switch (incident.kind) {
        case Fault::wall:
            return "hits the wall at " + at;
        case Fault::wrong_way:
            return "crosses the finish line backwards at " + at;
        case Fault::collision:
            return "lands on another car at " + at;
        case Fault::stuck:
            return "has no legal move";
        case Fault::start_taken:
            return "starts on another car at " + at;
        case Fault::acceleration:
            return change + "each part may change by 1 at most";
        case Fault::steering:
            return change + "these rules let only one part change";
        case Fault::standstill:
            return "stands still, which these rules forbid";
        case Fault::speed_cap:
            return fmt::format("has velocity {}, above the top speed of {}",
                               to_string(incident.velocity), referee.rules().max_speed.value_or(0));
        case Fault::penalty:
            return "moves in a turn that it has to miss";
        case Fault::luck:
            return "has luck that the rules cannot bring";
        case Fault::none:
        case Fault::start:
            break;
    }
    constexpr std::size_t most_listed = 6;
    const std::vector<Vec>& starts = referee.track().starts;
    std::string list;
    for (std::size_t i = 0; i < std::min(most_listed, starts.size()); ++i)
        list += ' ' + to_string(starts[i]);
    return fmt::format("starts on {}, which is not a start (the track has{}{})", at, list,
                       starts.size() > most_listed ? " and more" : "");
}

std::string result_in_words(const Review& review, int seat) {
    const Match& match = *review.match;
    std::string text = standing_in_words(review, seat);
    if (const std::size_t crashes = match.crashes(seat).size(); crashes > 0)
        text += fmt::format("; {} crash{}", crashes, crashes == 1 ? "" : "es");
    if (const ReviewedCar& car = review.cars[seat]; car.odds) {
        const auto amount = [&](double cost) {
            return car.odds->moves ? fmt::format("{:.2f} moves", std::abs(cost))
                                   : fmt::format("{:.2f}% of risk", std::abs(100 * cost));
        };
        text +=
            fmt::format("; the best policy expects {}; choices added {}, and luck {} {}",
                        in_words(*car.odds), amount(car.fortune.by_choice),
                        car.fortune.by_luck < 0 ? "saved" : "added", amount(car.fortune.by_luck));
    }
    std::vector<Block> blocks;
    std::ranges::copy_if(review.blocks, std::back_inserter(blocks),
                         [&](const Block& block) { return block.seat == seat; });
    if (blocks.empty()) return text;
    const Block& worst = *std::ranges::max_element(blocks, {}, &Block::cost);
    text += fmt::format("; blocked {}by {} on move {}{}",
                        blocks.size() > 1 ? counted(blocks.size(), "time") + ", worst " : "",
                        name_of(match, worst.rival), worst.move,
                        worst.cost == doomed ? ", which ended its race"
                                             : ", which cost " + counted(worst.cost, "move"));
    return text;
}

}  // namespace racetrack
