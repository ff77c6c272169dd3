#include "tools/cli/play/advisor.hpp"

#include <utility>

#include "tools/cli/log.hpp"

namespace racetrack::cli {
namespace {

template <class Answer>
Answer without_progress(Answer answer) {
    log::end_progress();
    return answer;
}

}  // namespace

Advisor::Advisor(const Match& match, const SearchLimits& limits, double think_seconds)
    : match_(match),
      set_up_seconds_(limits.seconds),
      think_seconds_(think_seconds),
      search_(limits) {}

Duel& Advisor::duel() {
    if (!duel_) {
        search_.context().allow_seconds(set_up_seconds_);
        table_.emplace(StateGraph(match_.referee()), search_.context());
        duel_.emplace(*table_, search_.context());
    }
    // Only perfect play and hints look at the rival's plans.
    const Level level = match_.players()[match_.seat()].value_or(Level::perfect);
    if (match_.cars() == 2 && level == Level::perfect && !std::exchange(is_prepared_, true)) {
        search_.context().allow_seconds(set_up_seconds_);
        duel_->prepare();
    }
    return *duel_;
}

Engine Advisor::engine() {
    return {duel(), search_.context(), match_.players()[match_.seat()].value_or(Level::perfect),
            match_.seed() + match_.seat(), think_seconds_};
}

EngineStart Advisor::start() {
    const std::vector<State> own = match_.free_starts(match_.seat());
    if (match_.cars() == 1) return without_progress(engine().pick_alone(own));
    return without_progress(match_.seat() == 0
                                ? engine().pick_first(own, match_.free_starts(1))
                                : engine().pick_second(*match_.position().cars[0], own));
}

EngineMove Advisor::move() {
    const auto turn = static_cast<int>(match_.record().plies.size());
    return without_progress(engine().move(match_.position(), turn));
}

Hint Advisor::hint() {
    Duel& prepared = duel();
    search_.context().allow_seconds(think_seconds_);
    return without_progress(racetrack::hint(prepared, match_.position()));
}

}  // namespace racetrack::cli
