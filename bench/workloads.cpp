#include "bench/workloads.hpp"

#include <fmt/core.h>

#include <map>

#include "solver/io/convert.hpp"
#include "solver/io/load.hpp"

namespace racetrack::bench {

std::string& circuit_file() {
    static std::string file = RACETRACK_SOURCE_DIR "/tracks/grand-prix.csv";
    return file;
}

double& circuit_scale() {
    static double scale = 1;
    return scale;
}

const Track& circuit(double cell_size, Shape shape) {
    static std::map<std::pair<double, Shape>, Track> loaded;
    const auto key = std::pair(cell_size, shape);
    if (!loaded.contains(key)) {
        Track track = load_track(circuit_file(), {.cell_size = cell_size * circuit_scale()});
        if (shape == Shape::grid) track = to_grid(track, circuit_file()).track;
        loaded.emplace(key, std::move(track));
    }
    return loaded.at(key);
}

std::string circuit_name(double cell_size, Shape shape) {
    return fmt::format("{}/{}m", shape == Shape::grid ? "grid" : "outline", cell_size);
}

std::set<std::filesystem::path> files_in(const std::filesystem::path& folder) {
    std::set<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (entry.is_regular_file()) files.insert(entry.path());
    }
    return files;
}

benchmark::internal::Benchmark* add(const std::string& name,
                                    const std::function<void(benchmark::State&)>& body) {
    return benchmark::RegisterBenchmark(name.c_str(), body)
        ->UseRealTime()
        ->Unit(benchmark::kMillisecond);
}

}  // namespace racetrack::bench
