// Every use case of the library. A front end fills in a request, runs it here, and shows the
// result.
#pragma once

#include <mutex>

#include "solver/engine/results.hpp"

namespace racetrack {

/// The limits of one request, and how to follow it or stop it.
struct Control {
    SearchLimits limits;
    std::stop_token stop;
    SearchContext::Listener on_progress;

    /// What `limits` holds now is the default.
    void declare(Options& options);
    /// The same, with the machine's memory and threads where none are given.
    Control resolved() const;
    SearchContext context() const { return SearchContext(limits, stop, on_progress); }
};

struct EngineSetup {
    Pictures pictures;
    /// Hears each warning and note as soon as it is known. `file` is empty if it is about none.
    std::function<void(const Finding&, const std::string& file)> on_finding;
    /// For strangers' requests, as no search's budget counts what grows with these: the nodes in
    /// the box round a track, and the starts of a duel.
    std::optional<std::int64_t> most_nodes;
    std::optional<std::size_t> most_starts;
};

/// Safe to share between threads. It keeps the last track's table, and the prover's work on it.
///
/// Calls throw `RequestError` and `InputError`. A result that can tell of a limit does so; the
/// other calls throw `LimitReached`.
class Engine {
public:
    explicit Engine(EngineSetup setup = {}) : setup_(std::move(setup)) {}

    // Tracks
    /// Faults of the content become findings.
    Reading read(const TrackRequest& request) const;
    /// Only for a track without errors.
    TrackHandle open(const TrackRequest& request);
    TrackHandle open(Reading reading, const OnMisread& on_misread = {}) const;
    CheckResult run(const CheckRequest& request, const Control& control) const;
    Circuit run(const GenerateRequest& request, const Control& control) const;
    File run(const ExportRequest& request, const Control& control);

    // One car
    SolveResult run(const SolveRequest& request, const Control& control) const;
    AnalyzeResult run(const AnalyzeRequest& request, const Control& control);

    PolicyResult run(const PolicyRequest& request, const Control& control) const;

    // Games
    OpenGame open(const GameRequest& request);
    OpenGame open(const PositionRequest& request);
    OpenGame open(const PlayRequest& request);
    HintResult run(const HintRequest& request, const Control& control);
    MoveResult run(const MoveRequest& request, const Control& control);
    DuelResult run(const DuelRequest& request, const Control& control);
    ReviewResult run(const ReviewRequest& request, const Control& control);

    /// A picture of whatever has a `scene_of`.
    template <class Subject>
    File draw(const Subject& subject, const PictureFormat& format) const {
        return render(scene_of(subject, format.printed_on()), format);
    }

    /// The use case that the key `command` names, from JSON to JSON; docs/json.md has the keys. It
    /// opens no file and does not throw: a fault is an answer, with its `cause`.
    Json answer(const Json& request, const Control& control);

    static bool knows(std::string_view command);

    /// To `on_finding`.
    void tell(const std::vector<Finding>& findings, const std::string& file = "") const;

private:
    struct Workspace;
    class Lease;

    /// `read`, less the warning that takes a referee: `open` builds one anyway.
    Reading parse(const TrackRequest& request) const;
    File render(const draw::Scene& scene, const PictureFormat& format) const;
    /// Adds to the findings of a search that has no dice, and tells of it.
    void note_ignored_chance(Answer& answer) const;
    TrackHandle open_saved(const GameRequest& request, const SavedGame& saved,
                           std::vector<Finding>& findings);

    EngineSetup setup_;
    std::mutex mutex_;
    /// The content and the options that `last_track_` was read from.
    std::pair<std::string, Settings> last_input_;
    TrackHandle last_track_;
    std::shared_ptr<Workspace> idle_workspace_;
};

}  // namespace racetrack
