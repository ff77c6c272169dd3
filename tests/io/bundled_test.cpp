#include <fmt/core.h>
#include <gmock/gmock.h>

#include <filesystem>

#include "solver/io/convert.hpp"
#include "solver/io/file_io.hpp"
#include "solver/io/formats/formats.hpp"
#include "solver/io/load.hpp"
#include "solver/search/solve.hpp"

namespace racetrack {
namespace {

constexpr const char* folder = RACETRACK_SOURCE_DIR "/tracks/";

std::vector<std::string> bundled_files() {
    std::vector<std::string> files;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (entry.path().extension() != ".md") files.push_back(entry.path().filename());
    }
    std::ranges::sort(files);
    return files;
}

class Bundled : public testing::TestWithParam<std::string> {};

TEST_P(Bundled, LoadsCleanlyAndIsAsTheTableSays) {
    Draft draft = read_draft(folder + GetParam());
    for (const Finding& finding : draft.findings) ADD_FAILURE() << describe(finding, draft.file);
    const Track track = make_track(std::move(draft));
    EXPECT_GE(track.starts.size(), 2);

    const Referee referee(track);
    SearchContext context;
    const Solution solution = solve(referee, context);
    EXPECT_TRUE(referee.is_finishing_line(solution.path));
    const std::string row =
        fmt::format("| `{}` | {} × {} | {} |", GetParam(), track.bounds().width(),
                    track.bounds().height(), solution.moves());
    EXPECT_THAT(read_file(std::string(folder) + "README.md"), testing::HasSubstr(row));
}

TEST_P(Bundled, CanBeSavedAsAGrid) {
    const Track grid = to_grid(load_track(folder + GetParam())).track;
    const Track saved = make_track(parse_draft(write_grid(grid), "saved"));
    EXPECT_TRUE(saved.shape == grid.shape);
    EXPECT_THAT(saved.starts, testing::UnorderedElementsAreArray(grid.starts));
}

INSTANTIATE_TEST_SUITE_P(Tracks, Bundled, testing::ValuesIn(bundled_files()));

}  // namespace
}  // namespace racetrack
