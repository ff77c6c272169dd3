// The tracks that the benchmarks run on, each loaded on first use.
#pragma once

#include <benchmark/benchmark.h>

#include <filesystem>
#include <functional>
#include <set>
#include <string>

#include "solver/track/track.hpp"

namespace racetrack::bench {

enum class Shape { grid, outline };

/// The centre-line file that `circuit` reads.
std::string& circuit_file();

/// Its size against that of a real circuit, such as 0.1 for one of model cars.
double& circuit_scale();

/// The circuit at `cell_size` metres a square.
const Track& circuit(double cell_size, Shape shape);

/// Such as "grid/0.5m".
std::string circuit_name(double cell_size, Shape shape);

/// Sorted by name.
std::set<std::filesystem::path> files_in(const std::filesystem::path& folder);

/// Registers a benchmark that is timed by the clock on the wall.
benchmark::internal::Benchmark* add(const std::string& name,
                                    const std::function<void(benchmark::State&)>& body);

void add_rules_benchmarks();
void add_search_benchmarks();
void add_map_benchmarks(const std::string& folder);
void add_duel_benchmarks(const std::optional<std::string>& maps);
void add_program_benchmarks(const std::optional<std::string>& release);
void add_crowd_benchmark();
void add_policy_benchmarks(const std::optional<std::string>& planning_track);
void add_photo_benchmarks();

}  // namespace racetrack::bench
