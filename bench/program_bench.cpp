// The whole program: against an earlier release, and under limits that must bind all that it does.
#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "bench/workloads.hpp"

namespace racetrack::bench {
namespace {

using Words = std::vector<std::string>;

std::string repeated(const std::string& text, int times) {
    std::string all;
    while (times-- > 0) all += text;
    return all;
}

void run(benchmark::State& state, Words words, const std::string& input) {
    const auto file =
        std::filesystem::temp_directory_path() / fmt::format("racetrack-{}", getpid());
    std::ofstream(file) << input;
    std::vector<char*> arguments;
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, file.c_str(), O_RDONLY, 0);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
        posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_WRONLY, 0);
    for (auto _ : state) {
        pid_t child = 0;
        int status = 0;
        rusage usage{};
        if (posix_spawn(&child, arguments[0], &streams, nullptr, arguments.data(), environ) != 0 ||
            wait4(child, &status, 0, &usage) != child || !WIFEXITED(status) ||
            (WEXITSTATUS(status) != 0 && WEXITSTATUS(status) != 3)) {
            state.SkipWithError("the program failed");
            break;
        }
        state.counters["exit"] = WEXITSTATUS(status);
        // A child's peak starts from its parent's, so a lower one cannot be told.
        rusage own{};
        getrusage(RUSAGE_SELF, &own);
        if (usage.ru_maxrss > own.ru_maxrss)
            state.counters["peak_bytes"] = 1024.0 * static_cast<double>(usage.ru_maxrss);
    }
    posix_spawn_file_actions_destroy(&streams);
    std::filesystem::remove(file);
}

}  // namespace

void add_program_benchmarks(const std::optional<std::string>& release) {
    const auto add_run = [](const std::string& name, const std::string& program, Words words,
                            const std::string& input) {
        words.insert(words.begin(), program);
        add(name, [=](benchmark::State& state) { run(state, words, input); });
    };
    const auto add_pair = [&](const std::string& name, const Words& words,
                              const std::string& input) {
        add_run("program/" + name, RACETRACK_PROGRAM, words, input);
        if (release) add_run("release/" + name, *release, words, input);
    };
    const auto strip = [](int length, int width) {
        return repeated('S' + std::string(length - 2, '.') + "F\n", width);
    };
    add_pair("circuit",
             {"solve", circuit_file(), "--cell-size", fmt::format("{}", 0.5 * circuit_scale()),
              "--threads", "1"},
             "");
    add_pair("sprint", {"solve", "-", "--threads", "1"}, strip(6000, 12));
    add_pair("thin-table", {"analyze", "-", "--threads", "1"}, strip(40'000, 2));

    const std::string tracks = RACETRACK_SOURCE_DIR "/tracks/";
    add_run("limits/many-starts", RACETRACK_PROGRAM,
            {"duel", "-", "--memory-limit", "100M", "--time-limit", "2"},
            repeated(std::string(30, 'S') + std::string(29, '.') + "F\n", 40));
    add_run(
        "limits/huge-outline", RACETRACK_PROGRAM, {"solve", "-", "--time-limit", "3"},
        R"({"walls": [[[0, 0], [16000, 0], [16000, 14000], [0, 14000], [0, 0]]], "starts": [[2, 2]],
                "finish": {"from": [0, 6], "to": [16000, 6], "heading": [0, 1]}})");
    add_run("limits/long-game", RACETRACK_PROGRAM,
            {"review", tracks + "oval.track", "-", "--memory-limit", "50M", "--time-limit", "1"},
            repeated("15,2 15,4\n", 100'000));
    add_run("limits/ten-laps", RACETRACK_PROGRAM,
            {"check", tracks + "classic.json", "--laps", "10"}, "");
}

}  // namespace racetrack::bench
