#include "tools/cli/fault_text.hpp"

#include <fmt/core.h>

namespace racetrack::cli {

std::string describe_fault(const Referee& referee, const Ply& ply) {
    if (!ply.acceleration) return "has no legal move";
    const State& from = ply.before.mover();
    const State& to = ply.turn.verdict.next;
    if (ply.turn.collides) return "lands on the other car at " + to_string(to.at);
    const auto contact = [&] { return to_string(referee.point_of_crash(from.at, to.velocity)); };
    switch (ply.turn.verdict.fault) {
        case Fault::none:
            break;
        case Fault::wall:
            return "hits the wall at " + contact();
        case Fault::wrong_way:
            return "crosses the finish line backwards at " + contact();
        case Fault::standstill:
            return "stands still, which standstill: no forbids";
        case Fault::speed_cap:
            return fmt::format("has velocity {}, above max-speed: {}", to_string(to.velocity),
                               referee.rules().max_speed.value_or(0));
        case Fault::steering:
            return fmt::format("changes the velocity from {} to {}, but {}",
                               to_string(from.velocity), to_string(to.velocity),
                               king_length(*ply.acceleration) > 1
                                   ? "each part may change by 1 at most"
                                   : "steering: 5 lets only one part change");
    }
    return "";
}

std::string describe_fault(const Referee& referee, const BadStart& start) {
    if (start.is_taken) return "starts on the other car at " + to_string(start.node);
    constexpr std::size_t most_listed = 6;
    std::string starts;
    for (const State& state :
         referee.starts().first(std::min(most_listed, referee.starts().size()))) {
        starts += fmt::format(" {}", to_string(state.at));
    }
    return fmt::format("starts on {}, which is not a start (the track has{}{})",
                       to_string(start.node), starts,
                       referee.starts().size() > most_listed ? " and more" : "");
}

}  // namespace racetrack::cli
