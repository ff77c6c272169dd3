// Runs the benchmarks, then prints the ratios between them: on a noisy machine, only ratios within
// one run mean much. Takes Google Benchmark's flags, and --circuit=FILE for a centre-line file.
#include <fmt/core.h>

#include <map>
#include <string_view>
#include <vector>

#include "racetrack/track/finding.hpp"
#include "workloads.hpp"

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
    {"table/grid/0.5m", "sweep/grid/0.5m"},
    {"table/outline/0.5m", "sweep/outline/0.5m"},
    {"sweep/grid/0.5m", "sweep/grid/0.5m/2-threads"},
    {"sweep/outline/0.5m", "sweep/outline/0.5m/2-threads"},
    {"duel/circuit-300", "flat-bfs/circuit-300"},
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

}  // namespace

int main(int argc, char** argv) try {
    benchmark::Initialize(&argc, argv);
    constexpr std::string_view circuit_flag = "--circuit=";
    if (argc == 2 && std::string_view(argv[1]).starts_with(circuit_flag)) {
        racetrack::bench::circuit_file() = argv[--argc] + circuit_flag.size();
    }
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;

    racetrack::bench::add_search_benchmarks();
    racetrack::bench::add_duel_benchmarks();
    racetrack::bench::add_photo_benchmarks();
    RatioReporter reporter;
    benchmark::RunSpecifiedBenchmarks(&reporter);
    return reporter.failed() ? 1 : 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
