// Inputs are named sound-* if the parser must accept them, and otherwise must be refused.
#include <gtest/gtest.h>

#include <filesystem>

#include "solver/io/file_io.hpp"
#include "solver/io/xml/formats.hpp"
#include "tests/fuzz/targets.hpp"

namespace racetrack::fuzz {
namespace {

namespace fs = std::filesystem;

TEST(Fuzz, EveryKeptInputIsAcceptedOrRefusedAsItsNameSays) {
    const fs::path inputs = RACETRACK_SOURCE_DIR "/tests/fuzz/inputs";
    for (const Target& target : targets()) {
        int accepted = 0;
        for (const auto& entry : fs::directory_iterator(inputs / target.name)) {
            const fs::path& input = entry.path();
            SCOPED_TRACE(input);
            const bool is_sound = input.filename().string().starts_with("sound-");
            EXPECT_NO_THROW(EXPECT_EQ(target.accepts(read_file(input)), is_sound));
            accepted += is_sound ? 1 : 0;
        }
        EXPECT_GT(accepted, 0) << target.name << " needs a sound input to start from";
    }
}

std::string first_finding(const std::string& input) {
    const std::string bytes = read_file(RACETRACK_SOURCE_DIR "/tests/fuzz/inputs/" + input);
    const Draft draft = parse_draft(bytes, "", {}, xml_formats);
    const Finding& first = draft.findings.at(0);
    return first.code + "@" + std::to_string(first.source.value().line);
}

TEST(Fuzz, KeptInputsAreToldWhereTheirFaultIs) {
    EXPECT_EQ(first_finding("game-track/unknown-character"), "unknown-character@4");
    EXPECT_EQ(first_finding("tiled/offset-layer"), "layer-offset@9");
}

}  // namespace
}  // namespace racetrack::fuzz
