// Runs the benchmarks, then prints the ratios between them: on a noisy machine, only ratios within
// one run mean much. Takes Google Benchmark's flags, and those that docs/performance.md lists.
#include <fmt/core.h>

#include <map>
#include <string_view>
#include <vector>

#include "bench/workloads.hpp"
#include "solver/track/finding.hpp"

namespace {

struct Ratio {
    const char* slower;
    const char* faster;
};

constexpr Ratio ratios[] = {
    {"unordered-map/grid/1m", "flat-bfs/grid/1m"},
    {"flat-bfs/grid/0.5m", "sweep/grid/0.5m"},
    {"flat-bfs/grid/0.5m", "sweep/outline/0.5m"},
    {"sweep/outline/0.5m", "sweep/grid/0.5m"},
    {"sweep/grid/0.5m/crash-stop", "sweep/grid/0.5m"},
    {"sweep/outline/0.5m/crash-stop", "sweep/outline/0.5m"},
    {"table/grid/0.5m", "sweep/grid/0.5m"},
    {"table/outline/0.5m", "sweep/outline/0.5m"},
    {"sweep/grid/0.5m", "sweep/grid/0.5m/2-threads"},
    {"sweep/outline/0.5m", "sweep/outline/0.5m/2-threads"},
    {"flat-bfs/maps", "auto/maps"},
    {"flat-bfs/grid/0.5m", "sweep/grid/0.5m/2-threads"},
    {"policy/auto/grid/2m", "flat-bfs/grid/2m"},
    {"policy/auto/grid/1m", "flat-bfs/grid/1m"},
    {"policy/vi/grid/2m", "policy/auto/grid/2m"},
    {"policy/vi/file", "policy/auto/file"},
    {"policy/auto/grid/2m/wind", "policy/auto/grid/2m"},
    {"policy/auto/grid/2m/stop", "policy/auto/grid/2m"},
    {"policy/auto/grid/2m/out", "policy/auto/grid/2m"},
    {"release/circuit", "program/circuit"},
    {"release/sprint", "program/sprint"},
    {"release/thin-table", "program/thin-table"},
};

/// Remembers each benchmark's best time: noise only ever adds to it.
class RatioReporter : public benchmark::ConsoleReporter {
public:
    RatioReporter() : ConsoleReporter(OO_None) {}

    void ReportRuns(const std::vector<Run>& runs) override {
        ConsoleReporter::ReportRuns(runs);
        for (const Run& run : runs) {
            failed_ |= run.error_occurred;
            if (run.error_occurred || run.run_type != Run::RT_Iteration) continue;
            const double time = run.GetAdjustedRealTime();
            double& best = times_.try_emplace(run.run_name.function_name, time).first->second;
            best = std::min(best, time);
        }
    }

    void Finalize() override {
        for (const auto& [slower, faster] : ratios) {
            if (!times_.contains(slower) || !times_.contains(faster)) continue;
            GetOutputStream() << fmt::format("{:7.2f} = {} over {}\n",
                                             times_[slower] / times_[faster], slower, faster);
        }
    }

    bool failed() const { return failed_; }

private:
    std::map<std::string, double> times_;
    bool failed_ = false;
};

/// Removes the argument that starts with `flag`, and returns the rest of it.
std::optional<std::string> take_flag(std::string_view flag, int& argc, char** argv) {
    for (int i = 1; i < argc; ++i) {
        const std::string_view argument = argv[i];
        if (!argument.starts_with(flag)) continue;
        argv[i] = argv[--argc];
        return std::string(argument.substr(flag.size()));
    }
    return std::nullopt;
}

}  // namespace

int main(int argc, char** argv) try {
    benchmark::Initialize(&argc, argv);
    if (const auto file = take_flag("--circuit=", argc, argv))
        racetrack::bench::circuit_file() = *file;
    const auto maps = take_flag("--maps=", argc, argv);
    const auto planning_track = take_flag("--policy=", argc, argv);
    const auto release = take_flag("--release=", argc, argv);
    if (const auto scale = take_flag("--scale=", argc, argv))
        racetrack::bench::circuit_scale() = std::stod(*scale);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;

    racetrack::bench::add_rules_benchmarks();
    racetrack::bench::add_search_benchmarks();
    if (maps) racetrack::bench::add_map_benchmarks(*maps);
    racetrack::bench::add_duel_benchmarks(maps);
    racetrack::bench::add_program_benchmarks(release);
    racetrack::bench::add_policy_benchmarks(planning_track);
    racetrack::bench::add_crowd_benchmark();
    racetrack::bench::add_photo_benchmarks();
    RatioReporter reporter;
    benchmark::RunSpecifiedBenchmarks(&reporter);
    return reporter.failed() ? 1 : 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
