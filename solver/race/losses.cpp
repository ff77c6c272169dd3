#include "solver/race/losses.hpp"

#include <algorithm>
#include <utility>

namespace racetrack {
namespace {

std::size_t place_of(const StateList& list, StateId id) {
    return std::ranges::lower_bound(list, id) - list.begin();
}

/// Sets or clears the columns of the heroes that stand on `node`.
void assign_at_node(const RaceGraph& graph, const StateList& heroes, NodeId node, bool value,
                    Word* row) {
    const StateId end = graph.first_at(node + 1);
    for (auto column = place_of(heroes, graph.first_at(node));
         column < heroes.size() && heroes[column] < end; ++column) {
        const Word bit = Word{1} << column % 64;
        row[column / 64] = value ? row[column / 64] | bit : row[column / 64] & ~bit;
    }
}

/// Transposes each 64×64 square of 64 rows of `width` words.
void transpose(Word* rows, std::size_t width) {
    Word mask = 0xFFFFFFFF;
    for (std::size_t half = 32; half != 0; half /= 2, mask ^= mask << half) {
        for (std::size_t first = 0; first < 64; first += 2 * half) {
            Word* __restrict upper = rows + first * width;
            Word* __restrict lower = upper + half * width;
            for (std::size_t i = 0; i < half * width; ++i) {
                const Word swapped = (upper[i] >> half ^ lower[i]) & mask;
                upper[i] ^= swapped << half;
                lower[i] ^= swapped;
            }
        }
    }
}

/// Where `transpose` puts a column.
std::uint32_t transposed_word(std::uint32_t column, std::size_t width) {
    return column % 64 * width + column / 64;
}

}  // namespace

bool Losses::hero_wins(StateId hero, StateId rival) const {
    const std::size_t column = place_of(heroes, hero);
    if (column == heroes.size() || heroes[column] != hero) return false;
    const std::size_t row = place_of(rivals, rival);
    if (row == rivals.size() || rivals[row] != rival) return true;
    return (bits[row * width() + column / 64] >> column % 64 & 1) == 0;
}

Retrograde::Retrograde(const RaceGraph& graph, SearchContext& context)
    : graph_(graph),
      context_(context),
      column_of_(graph.size(), none, &context.memory()),
      row_of_(graph.size(), none, &context.memory()),
      stoppable_(&context.memory()),
      option_words_(&context.memory()),
      only_options_(&context.memory()),
      marked_(graph.size() / 64 + 1, &context.memory()),
      candidates_(&context.memory()),
      after_(&context.memory()),
      before_(&context.memory()) {}

Losses Retrograde::step_back(const Losses& next, StateList heroes, std::span<const int> earliest,
                             int round) {
    // The indexes must be blank again even if a limit cuts the step short.
    struct Indexed {
        Retrograde& self;
        const Losses& losses;
        ~Indexed() { self.index(losses, false); }
    };
    const Indexed indexed{*this, next};
    index(next, true);

    Losses now(std::move(heroes));
    list_options(next, now);
    list_rivals(next, earliest, round);
    now.bits.reserve(candidates_.size() * now.width());
    for (std::size_t first = 0; first < candidates_.size(); first += 64) {
        if (first % 1024 == 0) context_.poll();
        add_rows(next,
                 std::span(candidates_)
                     .subspan(first, std::min<std::size_t>(64, candidates_.size() - first)),
                 now);
    }
    if (now.bits.size() < now.bits.capacity() / 4 * 3) now.bits.shrink_to_fit();
    context_.counters.expanded += candidates_.size() * now.heroes.size();
    work_ += (candidates_.size() + 64) * (now.width() + 1);
    return now;
}

void Retrograde::index(const Losses& next, bool present) {
    for (std::uint32_t i = 0; i < next.heroes.size(); ++i)
        column_of_[next.heroes[i]] = present ? i : none;
    for (std::uint32_t i = 0; i < next.rivals.size(); ++i)
        row_of_[next.rivals[i]] = present ? i : none;
}

/// A hero that can finish at once is left out: nothing can stop it. The others go in order of
/// their number of options, so that the loop over those is predictable.
void Retrograde::list_options(const Losses& next, const Losses& now) {
    const auto for_each_option = [&](std::uint32_t column, auto&& visit) {
        for (const StateId state : graph_.successors(now.heroes[column])) {
            if (column_of_[state] != none) visit(column_of_[state]);
        }
    };
    stoppable_.clear();
    for (std::uint32_t column = 0; column < now.heroes.size(); ++column) {
        if (graph_.moves_to_finish(now.heroes[column]) == 1) continue;
        Stoppable& hero =
            stoppable_.emplace_back(Stoppable{column, transposed_word(column, now.width())});
        for_each_option(column, [&](std::uint32_t /*option*/) { ++hero.options; });
    }
    std::ranges::sort(stoppable_, {},
                      [](const Stoppable& hero) { return std::pair(hero.options, hero.column); });

    option_words_.clear();
    only_options_.clear();
    for (const Stoppable& hero : stoppable_) {
        for_each_option(hero.column, [&](std::uint32_t option) {
            option_words_.push_back(transposed_word(option, next.width()));
            if (hero.options == 1) only_options_.push_back(next.heroes[option]);
        });
    }
}

/// A rival stops a hero only by finishing, by moving to a state that stops one, or by standing on
/// a hero's only option: two options never end on the same node.
void Retrograde::list_rivals(const Losses& next, std::span<const int> earliest, int round) {
    std::ranges::fill(marked_, 0);
    const auto mark = [&](StateId rival) { marked_[rival / 64] |= Word{1} << rival % 64; };
    std::ranges::for_each(graph_.finishers(), mark);
    for (const StateId rival : next.rivals) std::ranges::for_each(graph_.predecessors(rival), mark);
    for (const StateId option : only_options_) {
        const NodeId node = graph_.node(option);
        for (StateId rival = graph_.first_at(node); rival < graph_.first_at(node + 1); ++rival)
            mark(rival);
    }

    candidates_.clear();
    for (std::size_t word = 0; word < marked_.size(); ++word) {
        for_each_bit(marked_[word], [&](int bit) {
            const auto rival = static_cast<StateId>(word * 64 + bit);
            if (earliest[rival] <= round) candidates_.push_back(rival);
        });
    }
}

/// Marks the hero's moves that fail against `rival`: it stands there, or has an answer.
void Retrograde::answer_moves(const Losses& next, StateId rival, Word* row) const {
    const std::size_t width = next.width();
    if (graph_.moves_to_finish(rival) == 1) {
        std::fill_n(row, width, ~Word{0});
        return;
    }
    for (const StateId answer : graph_.successors(rival)) {
        if (row_of_[answer] == none) continue;
        const Word* stopped = &next.bits[row_of_[answer] * width];
        for (std::size_t i = 0; i < width; ++i) row[i] |= stopped[i];
    }
    assign_at_node(graph_, next.heroes, graph_.node(rival), true, row);
}

/// The rival's choice is an OR of rows and the hero's an AND of columns, so the bits of up to 64
/// rivals are turned over in between.
void Retrograde::add_rows(const Losses& next, std::span<const StateId> rivals, Losses& now) {
    const std::size_t next_width = next.width();
    after_.assign(64 * next_width, 0);
    for (std::size_t i = 0; i < rivals.size(); ++i)
        answer_moves(next, rivals[i], after_.data() + i * next_width);
    transpose(after_.data(), next_width);

    const std::size_t width = now.width();
    before_.assign(64 * width, 0);
    const std::uint32_t* option = option_words_.data();
    for (const Stoppable& hero : stoppable_) {
        Word stopped = ~Word{0};
        for (std::uint32_t i = 0; i < hero.options; ++i) stopped &= after_[*option++];
        before_[hero.word] = stopped;
    }
    transpose(before_.data(), width);

    for (std::size_t i = 0; i < rivals.size(); ++i) {
        const std::span row(before_.data() + i * width, width);
        // Two cars never share a node, so no rival may answer by moving onto the hero.
        assign_at_node(graph_, now.heroes, graph_.node(rivals[i]), false, row.data());
        if (std::ranges::all_of(row, [](Word bits) { return bits == 0; })) continue;
        now.rivals.push_back(rivals[i]);
        now.bits.insert(now.bits.end(), row.begin(), row.end());
    }
}

}  // namespace racetrack
