// What all requests share: limits, findings, and what is kept for the next.
#include "solver/engine/internal.hpp"

namespace racetrack {

void Control::declare(Options& options) {
    options.add("threads", limits.threads, types::whole(0, 1024), "Threads to use, or 0 for all");
    options.add("time-limit", limits.seconds, types::positive("SECONDS"),
                "Give up after this long");
    options.add(
        "memory-limit", limits.memory_bytes, types::bytes(),
        fmt::format("Give up rather than use more, such as 512M or 4G{}",
                    limits.memory_bytes ? "" : " (default: three quarters of the machine's)"));
}

Control Control::resolved() const {
    const SearchContext defaults(limits);
    return {{limits.seconds, defaults.memory().limit(), defaults.threads()}, stop, on_progress};
}

std::optional<Limit> limit_on_listing(std::size_t count, const SearchContext& context) {
    constexpr std::size_t always_listed = 5000;
    constexpr std::size_t bytes_each = 2000;
    constexpr double seconds_each = 15e-6;
    if (count <= always_listed) return std::nullopt;
    return limit_of([&] {
        context.check();
        if (const auto left = context.seconds_left(); left && *left < count * seconds_each)
            throw LimitReached(Limit::time);
        if (count * bytes_each > context.memory().limit() - context.memory().used())
            throw LimitReached(Limit::memory);
    });
}

void Engine::tell(const std::vector<Finding>& findings, const std::string& file) const {
    if (!setup_.on_finding) return;
    for (const Finding& finding : findings) setup_.on_finding(finding, file);
}

void add_finding(const Engine& engine, std::vector<Finding>& findings, const std::string& file,
                 Finding finding) {
    engine.tell({finding}, file);
    findings.push_back(std::move(finding));
}

void Engine::note_ignored_chance(Answer& answer) const {
    if (!answer.track->track.rules.has_chance()) return;
    add_finding(*this, answer.findings, answer.track->file,
                {"chance-ignored", Severity::note,
                 "slip and wind are ignored here; a policy takes them into account, for one car"});
}

struct Engine::Workspace {
    /// What it must have been made for, to serve again.
    struct Key {
        TrackHandle track;
        std::vector<State> roots;
        std::optional<std::size_t> memory_bytes;
        unsigned threads = 0;

        bool operator==(const Key&) const = default;
    };

    Key key;
    SearchContext context{{.memory_bytes = key.memory_bytes, .threads = key.threads}};
    std::optional<FinishTable> table;
    std::optional<Duel> duel;
    std::optional<Policy> policy;
};

Engine::Lease::Lease(Engine& engine, const TrackHandle& track, const Control& control,
                     std::optional<std::vector<State>> roots)
    : engine_(engine) {
    const auto starts = track->referee.starts();
    Workspace::Key key{track, roots ? std::move(*roots) : std::vector(starts.begin(), starts.end()),
                       control.limits.memory_bytes, control.limits.threads};
    {
        const std::lock_guard lock(engine.mutex_);
        workspace_ = std::exchange(engine.idle_workspace_, nullptr);
    }
    if (!workspace_ || workspace_->key != key) {
        workspace_ = std::make_shared<Workspace>(std::move(key));
    }
    context().restart(control.limits, control.stop, control.on_progress);
}

Engine::Lease::~Lease() {
    if (!workspace_->table && !workspace_->policy) return;
    const std::lock_guard lock(engine_.mutex_);
    engine_.idle_workspace_.swap(workspace_);
}

SearchContext& Engine::Lease::context() const {
    return workspace_->context;
}

const FinishTable& Engine::Lease::table() const {
    auto& [key, context, table, duel, policy] = *workspace_;
    if (!table) table.emplace(StateGraph(key.track->referee, key.roots), context);
    return *table;
}

const Policy& Engine::Lease::policy() const {
    auto& [key, context, table, duel, policy] = *workspace_;
    if (policy) return *policy;
    std::vector<State> roots = key.roots;
    std::erase_if(roots, [starts = key.track->referee.starts()](const State& root) {
        return std::ranges::count(starts, root) > 0;
    });
    const auto limit =
        policy.emplace(key.track->referee, context, PolicyOptions{.more_roots = roots}).limit();
    if (!limit) return *policy;
    policy.reset();
    throw LimitReached(*limit);
}

Duel& Engine::Lease::duel() const {
    if (!workspace_->duel) workspace_->duel.emplace(table(), context());
    return *workspace_->duel;
}

}  // namespace racetrack
