// Reading a request that comes as JSON.
#pragma once

#include "solver/engine/deadline.hpp"
#include "solver/engine/internal.hpp"

namespace racetrack {

/// A request being read. Declare its options, then call `read`, `reading`, `open` or `game`.
class Call {
public:
    Call(Engine& on, const Json& json, Control under)
        : engine(on), control(std::move(under)), json_(json) {}

    /// Some of the options of `play`.
    void declare_play(std::initializer_list<std::string_view> names, bool are_required);

    /// Sets the options, and those of a track if "track" is among the `other_keys`.
    void read(std::initializer_list<std::string_view> other_keys);
    std::shared_ptr<const Reading> reading();
    TrackHandle open();
    /// The game in "cars". While the starts are being picked, the last cars are empty.
    OpenGame game(bool has_begun);

    /// A null counts as left out.
    bool has(const std::string& key) const { return json_.contains(key) && !json_[key].is_null(); }
    Input input(const std::string& key) const;

    /// With the time that reading has left, and at most `seconds`.
    auto run(const auto& request, std::optional<double> seconds = {}) {
        Control rest = control;
        rest.limits.seconds = deadline_.left();
        if (seconds) rest.limits.seconds = std::min(*seconds, deadline_.left().value_or(*seconds));
        return engine.run(request, rest);
    }

    /// For a move or a hint, once the track has been searched.
    double think_seconds();

    Engine& engine;
    Control control;
    Options options;
    TrackRequest track;
    PlayRequest play;

private:
    Game cars() const;
    std::map<int, Luck> luck(const Game& game) const;

    const Json& json_;
    Deadline deadline_{control.limits.seconds};
    Heeding heeding_{[this] {
        if (const auto limit = deadline_.overrun(control.stop.stop_requested()))
            throw LimitReached(*limit);
    }};
};

}  // namespace racetrack
