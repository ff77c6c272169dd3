// Bytes in and out: files, encodings, places, and text that is safe to print.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>
#include <sys/resource.h>

#include <csignal>
#include <filesystem>

#include "solver/io/file_io.hpp"
#include "solver/io/text.hpp"
#include "solver/track/printable.hpp"

namespace racetrack {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using testing::HasSubstr;
using testing::ThrowsMessage;

std::string decoded(std::string bytes) {
    return std::string(Text(std::move(bytes), "file").all());
}

std::string utf16(std::u16string_view text, bool is_little) {
    std::string bytes;
    for (const char16_t unit : text) {
        bytes += static_cast<char>(is_little ? unit : unit >> 8);
        bytes += static_cast<char>(is_little ? unit >> 8 : unit);
    }
    return bytes;
}

TEST(Text, ReadsEveryEncodingAlike) {
    const std::string clean = "Nür €\nS.F\n";
    EXPECT_EQ(decoded(clean), clean);
    EXPECT_EQ(decoded("\uFEFFNür\u00A0€\r\nS.F\r\n"), clean);
    EXPECT_EQ(decoded("N\xFCr \x80\rS.F\r\x1A"), clean);
    for (const bool is_little : {true, false}) {
        EXPECT_EQ(decoded(utf16(u"\uFEFFNür €\r\nS.F\r\n", is_little)), clean);
        EXPECT_EQ(decoded(utf16(u"Nür €\nS.F\n", is_little)), clean);
        EXPECT_EQ(decoded(utf16(u"\uFEFF🏁", is_little)), "🏁");
    }
}

TEST(Text, ReplacesWhatItsEncodingDoesNotDefine) {
    EXPECT_EQ(decoded("a\x81\x8D\x8F\x90\x9D\x9E"), "a\uFFFD\uFFFD\uFFFD\uFFFD\uFFFDž");
    for (const bool is_little : {true, false}) {
        const std::u16string halves{0xFEFF, 0xDC00, 'a', 0xD800, 'b', 0xD800};
        EXPECT_EQ(decoded(utf16(halves, is_little) + "c"), "\uFFFDa\uFFFDb\uFFFD\uFFFD");
    }
}

TEST(Text, ConvertsALongText) {
    std::string expected;
    for (int i = 0; i < 100'000; ++i) expected += "€";
    EXPECT_EQ(decoded(std::string(100'000, '\x80')), expected);
    EXPECT_EQ(decoded(utf16(u"\uFEFF" + std::u16string(100'000, u'€'), true)), expected);
}

TEST(Text, CountsEachLineEndOnce) {
    EXPECT_EQ(decoded("a\r\r\r\nb\r\r\n\nc\r\n\r"), "a\n\nb\n\nc\n\n");
}

TEST(Csv, QuotesHoldSeparatorsAndLineEnds) {
    std::string_view rest = " \"a,\n\"\"b\" ,5\", c ,\n\"open,";
    EXPECT_THAT(take_csv_row(rest, ',').fields, testing::ElementsAre("a,\n\"\"b", "5\"", "c", ""));
    EXPECT_TRUE(take_csv_row(rest, ',').has_open_quote);
    EXPECT_EQ(rest, "");
}

TEST(Text, ReadsACharacterAtAnyPlaceInALongText) {
    for (std::size_t before = 1; before < 600; ++before) {
        const std::string road(before, '.');
        const auto between_roads = [&](const char* middle) {
            return std::string(road).append(middle).append(road);
        };
        EXPECT_EQ(decoded(between_roads("€")), between_roads("€"));
        EXPECT_EQ(decoded(between_roads("\x80")), between_roads("€"));
        EXPECT_EQ(decoded(between_roads("\u00A0\r\r\n\u00A0x\r\r")), between_roads(" \n x\n\n"));
    }
}

TEST(Text, DropsAMarkdownFenceButKeepsItsLines) {
    EXPECT_EQ(decoded("```json\n{}\n```\n"), "       \n{}\n   \n");
}

TEST(Text, SaysWhatAFileIsInstead) {
    for (const auto& [bytes, kind] :
         std::vector<std::pair<std::string, std::string>>{{"", "empty"},
                                                          {"\uFEFF \r\n\t", "empty"},
                                                          {"\x89PNG\r\n", "PNG picture"},
                                                          {"{\\rtf1 S.F}", "rich text"},
                                                          {"S....\0....F"s, "binary"},
                                                          {"\1\2\3\4\5\6\7", "binary"}}) {
        EXPECT_THAT([&] { decoded(bytes); }, ThrowsMessage<InputError>(HasSubstr(kind)));
    }
}

TEST(Text, DescribesAPlaceAsACompilerWould) {
    const Text text("one\näö x\n", "file");
    const SourcePlace place = text.place_of(text.all().substr(text.all().find('x')));
    EXPECT_EQ(describe({"odd", Severity::warning, "look", std::nullopt, place}, "a.track"),
              "a.track:2:4: warning: look [odd]\n    äö x\n       ^");
}

TEST(Text, ShowsOnlyThePartOfALongLineRoundTheColumn) {
    const Text text(std::string(5000, '.') + 'x' + std::string(5000, '.'), "file");
    const SourcePlace place = text.place_of(text.all().substr(5000));
    EXPECT_EQ(place.column, 5001);
    EXPECT_LT(place.shown.size(), 100);
    std::string_view rest = place.shown;
    for (int i = 0; i < place.caret; ++i) take_character(rest);
    EXPECT_EQ(rest.front(), 'x');
}

TEST(Printable, DisarmsEscapesAndKeepsLetters) {
    EXPECT_EQ(printable("a\x1B[2J\tb\xC2\x9B\xFF"), "a\uFFFD[2J b\uFFFD\uFFFD");
    EXPECT_EQ(printable("Nürburg 鈴鹿 🏁"), "Nürburg 鈴鹿 🏁");
    EXPECT_EQ(in_quotes(std::string(99, 'a')), '"' + std::string(40, 'a') + "...\"");
}

RC_GTEST_PROP(Printable, IsValidAndFreeOfControls, (const std::string& bytes)) {
    const std::string safe = printable(bytes);
    RC_ASSERT(printable(safe) == safe);
    RC_ASSERT(std::ranges::none_of(safe, [](unsigned char c) { return c < ' ' || c == 0x7F; }));
}

auto says(const char* cause) {
    return ThrowsMessage<InputError>(HasSubstr(cause));
}

class Files : public testing::Test {
protected:
    void SetUp() override {
        std::string pattern = fs::temp_directory_path() / "racetrack-XXXXXX";
        ASSERT_NE(mkdtemp(pattern.data()), nullptr);
        folder = pattern;
        file = folder / "a.track";
    }
    void TearDown() override { fs::remove_all(folder); }
    auto count_files() const { return std::distance(fs::directory_iterator(folder), {}); }

    fs::path folder;
    fs::path file;
};

TEST_F(Files, ReplacingKeepsPermissionsAndLeavesNoLitter) {
    write_file_atomically(file, "old");
    const auto mode = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_write;
    fs::permissions(file, mode);
    write_file_atomically(file, "new\0!"s);
    EXPECT_EQ(read_file(file), "new\0!"s);
    EXPECT_EQ(fs::status(file).permissions(), mode);
    EXPECT_EQ(count_files(), 1);
}

TEST_F(Files, WritingFollowsALinkAndKeepsIt) {
    const fs::path link = folder / "link";
    fs::create_symlink("a.track", link);
    for (const char* bytes : {"made", "replaced"}) {
        write_file_atomically(link, bytes);
        EXPECT_TRUE(fs::is_symlink(link));
        EXPECT_EQ(read_file(file), bytes);
    }
}

TEST_F(Files, AFailedWriteLeavesTheOldFile) {
    write_file_atomically(file, "old");
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit tiny{10, before.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tiny);
    EXPECT_THROW(write_file_atomically(file, std::string(100, 'x')), InputError);
    setrlimit(RLIMIT_FSIZE, &before);
    std::signal(SIGXFSZ, handler);
    EXPECT_EQ(read_file(file), "old");
    EXPECT_EQ(count_files(), 1);
}

TEST_F(Files, StandardOutputIsWrittenToNotReplaced) {
    testing::internal::CaptureStdout();
    write_file_atomically("-", "one ");
    write_file_atomically("/dev/stdout", "two");
    EXPECT_EQ(testing::internal::GetCapturedStdout(), "one two");
}

TEST_F(Files, FailuresNameTheCause) {
    EXPECT_THAT([&] { read_file(file); }, says("No such file"));
    EXPECT_THAT([&] { read_file(folder); }, says("directory"));
    EXPECT_THAT([&] { write_file_atomically(folder, ""); }, says("directory"));
    EXPECT_THAT([&] { write_file_atomically(folder / "no" / "a", ""); }, says("folder"));
}

TEST_F(Files, SizeIsLimitedAndMoreSoForAPipe) {
    constexpr std::size_t mebibyte = 1 << 20;
    write_file_atomically(file, std::string(mebibyte, '.'));
    EXPECT_EQ(read_file(file, mebibyte).size(), mebibyte);
    fs::resize_file(file, mebibyte + 1);
    EXPECT_THAT([&] { read_file(file, mebibyte); }, says("limit of 1 MiB"));
    EXPECT_THAT([&] { read_file("/dev/zero", mebibyte); }, says("limit of 1 MiB"));

    fs::resize_file(file, limits::piped_bytes + 1);
    EXPECT_EQ(read_file(file).size(), limits::piped_bytes + 1);
    EXPECT_THAT([&] { read_file("/dev/zero"); }, says("give it as a file"));
}

}  // namespace
}  // namespace racetrack
