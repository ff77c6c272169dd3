// The examples of docs/bench.md.
#include <gmock/gmock.h>

#include <boost/graph/breadth_first_search.hpp>
#include <boost/range/iterator_range_core.hpp>
#include <deque>
#include <fstream>
#include <sstream>

#include "solver/graph/boost_graph.hpp"
#include "solver/graph/state_map.hpp"
#include "solver/io/load.hpp"
#include "solver/search/solve.hpp"
#include "solver/search/strategies/best_finish.hpp"

namespace racetrack {
namespace {

std::optional<Path> search_plain(const StateGraph& graph, const SearchOptions& /*options*/,
                                 SearchContext& context) {
    StateMap<int> depths(&context.memory(), -1);  // Counts against the memory limit.
    std::pmr::deque<State> queue(graph.roots().begin(), graph.roots().end(), &context.memory());
    for (const State& root : queue) depths[root] = 0;
    BestFinish finish;
    for (; !queue.empty() && finish.is_open_at(depths[queue.front()] + 1); queue.pop_front()) {
        const State state = queue.front();
        context.count_expansion(state);  // Keeps the time limit, and feeds the report's map.
        graph.for_each_move(state, [&](const Verdict& move) {
            ++context.counters.generated;
            if (graph.is_goal(move.next)) {
                finish.offer({state, move.next, move.stays_on_road}, depths[state] + 1);
            } else if (depths[move.next] < 0) {
                depths[move.next] = depths[state] + 1;
                queue.push_back(move.next);
            }
        });
    }
    return finish.walk_back(graph, context, [&](const State& state) { return depths[state]; });
}

constexpr Strategy plain{"plain", "Breadth-first, as in a textbook", search_plain, true};

int moves_to(const StateGraph& graph, const State& wanted) {
    struct Record {
        int depth = -1;
        boost::default_color_type colour = boost::white_color;
    };
    StateMap<Record> records(std::pmr::get_default_resource());
    for (const State& root : graph.roots()) records[root].depth = 0;
    const auto recorder =
        boost::record_distances(member_map(records, &Record::depth), boost::on_tree_edge());
    boost::queue<State> queue;
    boost::breadth_first_visit(graph, graph.roots().begin(), graph.roots().end(), queue,
                               boost::make_bfs_visitor(recorder),
                               member_map(records, &Record::colour));
    return records[wanted].depth;
}

Track case_track(const std::string& name) {
    return load_track(RACETRACK_SOURCE_DIR "/tests/cases/solve/" + name);
}

std::string source_text(const std::string& path) {
    std::ostringstream text;
    text << std::ifstream(RACETRACK_SOURCE_DIR "/" + path).rdbuf();
    return text.str();
}

TEST(OwnStrategy, AgreesWithAuto) {
    for (const char* name : {"ring-three-laps.track", "box.json", "no-tunnelling.track"}) {
        const Track track = case_track(name);
        const Referee referee(track);
        SearchContext context;
        const Solution mine = solve(StateGraph(referee), plain, context);
        const Solution known = solve(referee, context);
        EXPECT_EQ(mine.status, known.status) << name;
        EXPECT_EQ(mine.moves(), known.moves()) << name;
        EXPECT_EQ(referee.is_finishing_line(mine.path), known.status == Status::solved) << name;
    }
}

TEST(OwnStrategy, KeepsTheMemoryLimit) {
    const Track track = case_track("circuit-300.track");
    const Referee referee(track);
    SearchContext context({.memory_bytes = 1 << 20});
    EXPECT_EQ(solve(StateGraph(referee), plain, context).limit, Limit::memory);
}

TEST(BoostGraph, FindsEachStateOfAnOptimalLineAtItsMove) {
    const Track track = case_track("ring.track");
    const Referee referee(track);
    const StateGraph graph(referee);
    SearchContext context;
    const Path line = solve(referee, context).path;
    ASSERT_GT(line.size(), 5);
    for (int move = 0; move < std::ssize(line); ++move)
        EXPECT_EQ(moves_to(graph, line[move]), move);
    EXPECT_EQ(moves_to(graph, {line.front().at, {40, 40}}), -1);
}

TEST(Manual, ShowsTheCodeThatIsTested) {
    const std::string manual = source_text("docs/bench.md");
    const std::string tested = source_text("tests/search/own_strategy_test.cpp");
    const std::string fence = "```cpp\n";
    int blocks = 0;
    for (std::size_t at = 0; (at = manual.find(fence, at)) != std::string::npos; ++blocks) {
        at += fence.size();
        EXPECT_THAT(tested, ::testing::HasSubstr(manual.substr(at, manual.find("```", at) - at)));
    }
    EXPECT_EQ(blocks, 2);
}

}  // namespace
}  // namespace racetrack
