// How many whole photos are read, of stored ones and of imitations.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>

#include "solver/io/file_io.hpp"
#include "solver/io/load.hpp"
#include "tests/support/cases.hpp"
#include "tests/vision/camera.hpp"
#include "tests/vision/judge.hpp"

namespace racetrack::testing {
namespace {

TEST(Photos, StoredOnesAreReadWithoutOptions) {
    for (const CaseRow& row : read_cases("photos.tsv")) {
        std::filesystem::path file = case_path("photos/" + row.at("file"));
        const Draft draft = read_photo(read_file(file));
        const Verdict verdict = judge(draft, load_track(file.replace_extension(".json")));
        ASSERT_EQ(verdict.kind, Verdict::Kind::right) << file << ": " << verdict.why;
        EXPECT_NEAR(best_line(make_track(draft)).size() - 1, std::stoi(row.at("moves_clockwise")),
                    1);
    }
}

int setting(const char* name, int otherwise) {
    const char* value = std::getenv(name);
    return value != nullptr ? std::stoi(value) : otherwise;
}

// PHOTO_SEED and PHOTO_COUNT choose other photos, and PHOTO_FOLDER keeps them.
TEST(Photos, NearlyAllImitationsAreReadAndNoneMisread) {
    const int first = setting("PHOTO_SEED", 1);
    const int count = setting("PHOTO_COUNT", 100);
    int right = 0;
    double worst = 0;
    for (int seed = first; seed < first + count; ++seed) {
        const SketchedTrack track = random_sketch(seed);
        const std::string bytes = photograph(track.sketch, random_paper(seed), random_camera(seed));
        if (const char* folder = std::getenv("PHOTO_FOLDER"))
            write_file_atomically(fmt::format("{}/{}.jpg", folder, seed), bytes);
        const Verdict verdict = judge(read_photo(bytes), track.truth);
        EXPECT_NE(verdict.kind, Verdict::Kind::misread) << "seed " << seed << ": " << verdict.why;
        if (verdict.kind == Verdict::Kind::refused) fmt::print("seed {}: {}\n", seed, verdict.why);
        if (verdict.kind != Verdict::Kind::right) continue;
        ++right;
        worst = std::max(worst, verdict.wall_error);
    }
    fmt::print("{} of {} right, with walls within {:.2f} squares\n", right, count, worst);
    EXPECT_GE(100 * right, 95 * count);
}

TEST(Photos, DottedPaperIsReadAndNeverMisread) {
    const int first = setting("PHOTO_SEED", 1);
    const int count = setting("PHOTO_COUNT", 10);
    int right = 0;
    for (int seed = first; seed < first + count; ++seed) {
        const SketchedTrack track = random_sketch(seed);
        Paper paper = random_paper(seed);
        paper.is_dotted = true;
        const Verdict verdict =
            judge(read_photo(photograph(track.sketch, paper, random_camera(seed))), track.truth);
        EXPECT_NE(verdict.kind, Verdict::Kind::misread) << "seed " << seed << ": " << verdict.why;
        right += verdict.kind == Verdict::Kind::right ? 1 : 0;
    }
    fmt::print("{} of {} right\n", right, count);
    EXPECT_GE(100 * right, 80 * count);
}

}  // namespace
}  // namespace racetrack::testing
