// Uses all of the header of 0.1.0 as a user's program could. If this fails to compile or to pass,
// mend the library.
#include <gtest/gtest.h>

#include <racetrack/racetrack.hpp>

namespace {

using namespace racetrack::api;

template <class Type, class... Others>
constexpr bool same = std::conjunction_v<std::is_same<Type, Others>...>;

static_assert(same<Line, std::vector<Car>>);
static_assert(
    same<int, decltype(Vector::x), decltype(Vector::y), decltype(Finding::line),
         decltype(Finding::column), decltype(Solution::moves), decltype(Solution::lower_bound),
         decltype(CheckOptions::cars), decltype(Race::moves)>);
static_assert(same<bool, decltype(Solution::optimal), decltype(Race::proved)>);
static_assert(same<std::string, decltype(Finding::code), decltype(Finding::message)>);
static_assert(same<Severity, decltype(Finding::severity)>);
static_assert(same<std::optional<std::array<double, 2>>, decltype(Finding::at)>);
static_assert(same<Vector, decltype(Car::at), decltype(Car::velocity)>);
static_assert(same<std::optional<std::string>, decltype(ReadOptions::format)>);
static_assert(same<std::map<std::string, std::string>, decltype(ReadOptions::rules)>);
static_assert(
    same<std::optional<Vector>, decltype(ReadOptions::start), decltype(ReadOptions::goal)>);
static_assert(same<std::optional<double>, decltype(ReadOptions::cell_size),
                   decltype(ReadOptions::width), decltype(Limits::seconds)>);
static_assert(same<std::optional<std::size_t>, decltype(Limits::memory_bytes)>);
static_assert(same<unsigned, decltype(Limits::threads)>);
static_assert(same<std::stop_token, decltype(Limits::stop)>);
static_assert(same<Status, decltype(Solution::status)>);
static_assert(same<Line, decltype(Solution::line)>);
static_assert(same<std::optional<Limit>, decltype(Solution::limit), decltype(Report::limit),
                   decltype(Race::limit)>);
static_assert(same<ReadOptions, decltype(CheckOptions::read)>);
static_assert(same<std::optional<bool>, decltype(Report::valid)>);
static_assert(same<std::vector<Finding>, decltype(Report::findings)>);
static_assert(same<std::optional<Winner>, decltype(Race::winner)>);
static_assert(same<std::array<Line, 2>, decltype(Race::lines)>);

// A program may have stored these as numbers.
template <auto... Values>
constexpr bool counts_from_zero() {
    int next = 0;
    return ((static_cast<int>(Values) == next++) && ...);
}
static_assert(counts_from_zero<Severity::error, Severity::warning, Severity::note>());
static_assert(counts_from_zero<Limit::time, Limit::memory, Limit::stopped, Limit::gave_up>());
static_assert(counts_from_zero<Status::solved, Status::unsolvable, Status::limit>());
static_assert(counts_from_zero<Winner::first, Winner::second, Winner::draw>());

// Picks among overloads, so that more may be added.
template <class Pointer>
constexpr bool is(Pointer /*function*/) {
    return true;
}
static_assert(is<Track (*)(const std::string&, const ReadOptions&)>(&Track::load));
static_assert(is<Track (*)(std::string_view, const ReadOptions&)>(&Track::parse));
static_assert(is<const std::string& (Track::*)() const>(&Track::name));
static_assert(is<std::vector<Vector> (Track::*)() const>(&Track::starts));
static_assert(is<const std::vector<Finding>& (Track::*)() const>(&Track::warnings));
static_assert(is<Solution (Track::*)(const Limits&, std::string_view) const>(&Track::solve));
static_assert(is<Race (Track::*)(const Limits&) const>(&Track::duel));
static_assert(is<Race (Track::*)(Vector, Vector, const Limits&) const>(&Track::duel));
static_assert(is<Report (*)(std::string_view, const CheckOptions&, const Limits&)>(&check_text));
static_assert(is<Report (*)(const std::string&, const CheckOptions&, const Limits&)>(&check_file));
static_assert(is<const std::vector<Finding>& (Error::*)() const>(&Error::findings));

static_assert(std::is_convertible_v<Error*, std::runtime_error*>);
static_assert(std::is_nothrow_copy_constructible_v<Error>);
static_assert(!std::is_convertible_v<std::string, Error>);
static_assert(std::is_copy_constructible_v<Track> && std::is_copy_assignable_v<Track>);
static_assert(std::is_nothrow_move_constructible_v<Track>);

constexpr std::string_view lane = "name: Lane\nS.....F\nS.....F\n";
constexpr std::string_view shut = "S..#..F\nS..#..F\n";
const std::string files = RACETRACK_SOURCE_DIR "/tests/released/0.1.0/files/";

template <class Work>
std::vector<Finding> findings_thrown_by(Work work) {
    try {
        work();
    } catch (const Error& error) {
        EXPECT_STRNE(error.what(), "");
        return error.findings();
    }
    ADD_FAILURE() << "nothing was thrown";
    return {};
}

bool has(const std::vector<Finding>& findings, std::string_view code) {
    for (const Finding& finding : findings) {
        if (finding.code == code) return true;
    }
    return false;
}

Limits stopped() {
    std::stop_source source;
    source.request_stop();
    return {.stop = source.get_token()};
}

TEST(Header, VectorAndCar) {
    constexpr Car car{{1, 2}, {3, 4}};
    static_assert(car == Car{.at = {.x = 1, .y = 2}, .velocity = {.x = 3, .y = 4}});
    static_assert(car != Car{{1, 2}} && car.at != Vector{1} && Car{} == Car{{0, 0}, {0, 0}});
    const auto [at, velocity] = car;
    const auto [x, y] = velocity;
    EXPECT_EQ(at, (Vector{1, 2}));
    EXPECT_EQ(x, 3);
    EXPECT_EQ(y, 4);
}

TEST(Header, FindingAndError) {
    const Finding listed{"code", Severity::note, "text", std::array{1.5, 2.0}, 3, 4};
    const Finding named{.code = "code",
                        .severity = Severity::note,
                        .message = "text",
                        .at = std::array{1.5, 2.0},
                        .line = 3,
                        .column = 4};
    const Error error("why", {listed, named});
    EXPECT_STREQ(error.what(), "why");
    ASSERT_EQ(error.findings().size(), 2U);
    for (const auto& [code, severity, message, at, line, column] : error.findings()) {
        EXPECT_EQ(code, "code");
        EXPECT_EQ(severity, Severity::note);
        EXPECT_EQ(message, "text");
        EXPECT_EQ(at, (std::array{1.5, 2.0}));
        EXPECT_EQ(line, 3);
        EXPECT_EQ(column, 4);
    }
    EXPECT_TRUE(Error("why").findings().empty());
}

TEST(Header, Options) {
    const ReadOptions listed{"grid", {{"laps", "3"}}, Vector{1, 2}, Vector{3, 4}, 1.5, 9.0};
    const ReadOptions named{.format = "grid",
                            .rules = {{"laps", "3"}},
                            .start = Vector{1, 2},
                            .goal = Vector{3, 4},
                            .cell_size = 1.5,
                            .width = 9.0};
    for (const auto& [read, cars] :
         {CheckOptions{listed, 5}, CheckOptions{.read = named, .cars = 5}}) {
        const auto& [format, rules, start, goal, cell_size, width] = read;
        EXPECT_EQ(format, "grid");
        EXPECT_EQ(rules.at("laps"), "3");
        EXPECT_EQ(start, (Vector{1, 2}));
        EXPECT_EQ(goal, (Vector{3, 4}));
        EXPECT_EQ(cell_size, 1.5);
        EXPECT_EQ(width, 9.0);
        EXPECT_EQ(cars, 5);
    }
}

TEST(Header, Limits) {
    const std::stop_token token = stopped().stop;
    const Limits named{.seconds = 1.5, .memory_bytes = 64, .threads = 2, .stop = token};
    for (const auto& [seconds, memory_bytes, threads, stop] : {Limits{1.5, 64, 2, token}, named}) {
        EXPECT_EQ(seconds, 1.5);
        EXPECT_EQ(memory_bytes, 64U);
        EXPECT_EQ(threads, 2U);
        EXPECT_TRUE(stop.stop_requested());
    }
}

TEST(Header, Solution) {
    const Solution listed{Status::solved, 1, true, Line(2), Limit::time, 3};
    const Solution named{.status = Status::solved,
                         .moves = 1,
                         .optimal = true,
                         .line = Line(2),
                         .limit = Limit::time,
                         .lower_bound = 3};
    for (const auto& [status, moves, optimal, line, limit, lower_bound] : {listed, named}) {
        EXPECT_EQ(status, Status::solved);
        EXPECT_EQ(moves, 1);
        EXPECT_TRUE(optimal);
        EXPECT_EQ(line.size(), 2U);
        EXPECT_EQ(limit, Limit::time);
        EXPECT_EQ(lower_bound, 3);
    }
}

TEST(Header, Report) {
    const Report named{.valid = false, .findings = {{"code"}}, .limit = Limit::memory};
    for (const auto& [valid, findings, limit] : {Report{false, {{"code"}}, Limit::memory}, named}) {
        EXPECT_EQ(valid, false);
        EXPECT_TRUE(has(findings, "code"));
        EXPECT_EQ(limit, Limit::memory);
    }
}

TEST(Header, Race) {
    const Race listed{true, Winner::second, 4, {Line(1), Line(2)}, Limit::stopped};
    const Race named{.proved = true,
                     .winner = Winner::second,
                     .moves = 4,
                     .lines = {Line(1), Line(2)},
                     .limit = Limit::stopped};
    for (const auto& [proved, winner, moves, lines, limit] : {listed, named}) {
        EXPECT_TRUE(proved);
        EXPECT_EQ(winner, Winner::second);
        EXPECT_EQ(moves, 4);
        EXPECT_EQ(lines[1].size(), 2U);
        EXPECT_EQ(limit, Limit::stopped);
    }
}

TEST(Header, Defaults) {
    const Finding finding;
    EXPECT_EQ(finding.severity, Severity::error);
    EXPECT_FALSE(finding.at || finding.line || finding.column);
    const auto [read, cars] = CheckOptions{};
    EXPECT_FALSE(read.format || read.start || read.goal || read.cell_size || read.width);
    EXPECT_EQ(cars, 2);
    const Limits limits;
    EXPECT_FALSE(limits.seconds || limits.memory_bytes || limits.threads);
    const Solution solution;
    EXPECT_EQ(solution.status, Status::limit);
    EXPECT_FALSE(solution.moves || solution.optimal || solution.limit || solution.lower_bound);
    const Race race;
    EXPECT_FALSE(race.proved || race.winner || race.moves || race.limit);
    EXPECT_FALSE(Report{}.valid || Report{}.limit);
}

TEST(Header, Reads) {
    Track track = Track::parse(lane);
    EXPECT_EQ(track.name(), "Lane");
    EXPECT_EQ(track.starts(), (std::vector<Vector>{{0, 0}, {0, 1}}));
    EXPECT_TRUE(track.warnings().empty());
    track = Track::load(files + "prose.track");
    ASSERT_TRUE(has(track.warnings(), "skipped-line"));
    EXPECT_EQ(track.warnings()[0].severity, Severity::warning);
    EXPECT_EQ(Track::load(files + "../saved/rules.track").name(), "Größe 赛道 🏁");
}

TEST(Header, ReadsWithOptions) {
    EXPECT_EQ(Track::parse(lane, {.rules = {{"max-speed", "1"}}}).solve().moves, 6);
    EXPECT_THROW(Track::parse(lane, {.format = "outline"}), Error);
    const Track arena = Track::load(files + "arena.map", {.start = {{0, 0}}, .goal = {{3, 0}}});
    EXPECT_EQ(arena.solve().line, (Line{{{0, 0}, {0, 0}}, {{1, 0}, {1, 0}}, {{3, 0}, {2, 0}}}));
    const auto starts = [](const ReadOptions& options) {
        return Track::load(files + "circuit.geojson", options).starts().size();
    };
    EXPECT_GT(starts({.cell_size = 1}), starts({}));
    EXPECT_LT(starts({.width = 6}), starts({}));
}

TEST(Header, ThrowsTheFindings) {
    const auto findings = findings_thrown_by([] { Track::parse("S..,..F"); });
    ASSERT_TRUE(has(findings, "unknown-character"));
    EXPECT_EQ(findings[0].severity, Severity::error);
    EXPECT_EQ(findings[0].line, 1);
    EXPECT_EQ(findings[0].column, 4);
    EXPECT_TRUE(has(findings_thrown_by([] { Track::load(files + "absent"); }), "cannot-read"));
    EXPECT_TRUE(has(findings_thrown_by([] { check_file(files + "absent"); }), "cannot-read"));
}

TEST(Header, ThrowsAtABadArgument) {
    const Track track = Track::parse(lane);
    EXPECT_TRUE(findings_thrown_by([&] { track.solve({}, "no-such"); }).empty());
    EXPECT_THROW(track.solve({.seconds = std::stod("nan")}), Error);
    EXPECT_THROW(track.duel({0, 0}, {0, 0}), Error);
    EXPECT_THROW(track.duel({0, 0}, {1, 1}), Error);
    EXPECT_THROW(Track::parse("S..F").duel(), Error);
    EXPECT_THROW(check_text(lane, {.cars = 0}), Error);
}

TEST(Header, Solves) {
    const Track track = Track::parse(lane);
    for (const Solution& lap : {track.solve(), track.solve({.threads = 1}),
                                track.solve({}, "astar"), track.solve({}, "astar:road")}) {
        EXPECT_EQ(lap.status, Status::solved);
        EXPECT_EQ(lap.moves, 3);
        EXPECT_TRUE(lap.optimal && !lap.limit);
        EXPECT_EQ(lap.line.size(), 4U);
    }
    EXPECT_FALSE(track.solve({}, "greedy").optimal);
    const Solution none = Track::parse(shut).solve();
    EXPECT_EQ(none.status, Status::unsolvable);
    EXPECT_TRUE(none.moves == 0 && none.line.empty());
}

TEST(Header, StopsAtALimit) {
    const Track track = Track::load(files + "ring.track");
    const Solution cut = track.solve({.memory_bytes = 1});
    EXPECT_EQ(cut.status, Status::limit);
    EXPECT_EQ(cut.limit, Limit::memory);
    EXPECT_GE(cut.lower_bound, 1);
    EXPECT_EQ(track.solve({.seconds = -1}).limit, Limit::time);
    EXPECT_EQ(track.solve(stopped()).limit, Limit::stopped);
    EXPECT_EQ(Track::parse(shut).solve({}, "greedy").limit, Limit::gave_up);
    EXPECT_EQ(track.duel(stopped()).limit, Limit::stopped);
    EXPECT_FALSE(track.duel({4, 1}, {4, 2}, stopped()).proved);
    EXPECT_EQ(check_text(lane, {}, stopped()).valid, std::nullopt);
    EXPECT_EQ(check_file(files + "ring.track", {}, stopped()).limit, Limit::stopped);
}

TEST(Header, Duels) {
    const Race race = Track::parse(lane).duel();
    EXPECT_TRUE(race.proved && !race.limit);
    EXPECT_EQ(race.winner, Winner::first);
    EXPECT_EQ(race.moves, 3);
    const Race behind = Track::parse("S......SF").duel({0, 0}, {7, 0});
    EXPECT_EQ(behind.winner, Winner::second);
    EXPECT_EQ(behind.lines[1].at(0), (Car{{7, 0}}));
    EXPECT_EQ(Track::parse(shut).duel().winner, Winner::draw);
}

TEST(Header, Checks) {
    EXPECT_EQ(check_text(lane).valid, true);
    EXPECT_FALSE(has(check_text(lane).findings, "too-few-starts"));
    EXPECT_TRUE(has(check_text(lane, {.cars = 3}).findings, "too-few-starts"));
    const Report report = check_file(files + "shut.track");
    EXPECT_EQ(report.valid, false);
    ASSERT_TRUE(has(report.findings, "finish-unreachable"));
    EXPECT_EQ(report.findings[0].at.value()[0], 3.0);
    EXPECT_EQ(check_file(files + "shut.track", {{.rules = {{"touch", "landing"}}}}).valid, true);
    EXPECT_EQ(check_file(files + "broken.track").valid, false);
}

}  // namespace
