#include "solver/race/retrograde.hpp"

#include <algorithm>
#include <cstring>

namespace racetrack {
namespace {

/// Fewer are over before another thread could join in.
constexpr std::size_t lines_worth_sharing = 8192;
constexpr std::size_t candidates_at_once = 512;

constexpr BitLine zeros{};
constexpr BitLine ones{{~Word{0}, ~Word{0}, ~Word{0}, ~Word{0}}};
/// A line of ones and one for the heroes that finish at once go before the columns.
constexpr std::uint32_t first_column = 2;
/// In place of a node on which no hero stands.
constexpr NodeId elsewhere = ~NodeId{0};

/// The largest of `rows` below `bound`, or 0. Most rivals have one or two, so this beats sorting.
std::uint32_t largest_below(std::uint32_t bound, const Sources& rows) {
    // The others wrap round to more than `bound`.
    std::uint32_t gap = bound - 1;
    for (const std::uint32_t row : rows) gap = std::min(gap, bound - 1 - row);
    return bound - 1 - gap;
}

}  // namespace

/// One thread's share of a round. It collects unlike rivals, and works out a square's side of them
/// at a time.
class Retrograde::Worker {
public:
    Worker(Retrograde& shared, std::pmr::memory_resource* memory)
        : shared_(shared),
          graph_(shared.graph_),
          seen_(memory),
          rows_(memory),
          answered_(memory),
          squares_(memory),
          row_(memory) {}

    void run(const Losses& next, Losses& now) {
        const StateList& candidates = shared_.candidates_;
        seen_.assign(std::min<std::size_t>(std::bit_ceil(candidates.size()), 4096), {});
        rows_.assign(1, 0);
        waiting_ = 0;
        drawing_level_ = zeros;
        std::vector<std::span<std::uint32_t>> taken;
        for (std::size_t first = 0; (first = shared_.candidates_taken_.fetch_add(
                                         candidates_at_once)) < candidates.size();) {
            shared_.context_.check();
            const std::size_t count = std::min(candidates_at_once, candidates.size() - first);
            enter(next, now, std::span(candidates).subspan(first, count),
                  taken.emplace_back(&now.rows[first], count));
        }
        if (waiting_ > 0) work_out(next, now);
        for (const std::span tickets : taken) {
            for (std::uint32_t& ticket : tickets) ticket = rows_[ticket];
        }
    }

private:
    /// All that a rival's row depends on.
    struct Rival {
        /// The rows of its moves: each once, in descending order.
        Sources answers{};
        NodeId node = elsewhere;
        /// It would finish in the same round as a hero that finishes now.
        bool draws_level = false;
    };

    /// A rival that came before. The blank one stops nothing, and its ticket says so.
    struct Seen {
        Rival rival;
        std::uint32_t ticket = 0;
    };

    Sources answers_of(const Losses& next, StateId rival) const {
        const std::uint32_t* row_of = shared_.row_of_.data();
        const auto& successors = graph_.nine_successors(rival);
        Sources rows;
        if (!graph_.is_racer(rival)) {
            std::ranges::transform(successors, rows.begin(),
                                   [&](StateId to) { return row_of[to]; });
        } else if (!graph_.can_finish(rival)) {
            std::ranges::transform(successors, rows.begin(), [&](StateId to) {
                return row_of[graph_.within(next.moves - 1, to)];
            });
        } else {
            rows.fill(graph_.grace(rival) < 0 ? 2 * next.width() : next.width());
        }
        return rows;
    }

    /// Gives each of `rivals` a ticket: a place in `rows_`.
    void enter(const Losses& next, Losses& now, std::span<const StateId> rivals,
               std::span<std::uint32_t> tickets) {
        for (const StateId rival : rivals) __builtin_prefetch(&graph_.nine_successors(rival));
        // In a loop of their own, these loads need not wait for the branches below.
        std::array<Sources, candidates_at_once> answers;
        std::ranges::transform(rivals, answers.begin(),
                               [&](StateId id) { return answers_of(next, id); });
        NodeId node = elsewhere;
        Rival rival;
        for (std::size_t i = 0; i < rivals.size(); ++i) {
            if (std::exchange(node, graph_.node(rivals[i])) != graph_.node(rivals[i])) {
                const auto has_hero = [&](auto& nodes) {
                    return std::ranges::binary_search(nodes, node);
                };
                rival.node = std::ranges::any_of(shared_.nodes_, has_hero) ? node : elsewhere;
            }
            const Sources& rows = answers[i];
            rival.answers = {};
            rival.draws_level = graph_.moves_to_finish(rivals[i]) == 0;
            std::uint64_t hash = rival.node;
            std::size_t count = 0;
            for (auto row = ~std::uint32_t{0}; (row = largest_below(row, rows)) != 0;)
                hash = (hash + (rival.answers[count++] = row)) * 0x9E3779B97F4A7C15;
            Seen& seen = seen_[(hash ^ hash >> 32) & (seen_.size() - 1)];
            std::uint32_t differs = seen.rival.node ^ rival.node;
            for (std::size_t k = 0; k < std::min(count + 1, rows.size()); ++k)
                differs |= seen.rival.answers[k] ^ rival.answers[k];
            if (differs != 0 || seen.rival.draws_level != rival.draws_level) {
                seen = {rival, static_cast<std::uint32_t>(rows_.size() + waiting_)};
                answers_[waiting_] = rival.answers;
                nodes_[waiting_] = rival.node;
                if (rival.draws_level) drawing_level_.set(waiting_);
                if (++waiting_ == square_side) work_out(next, now);
            }
            tickets[i] = seen.ticket;
        }
    }

    /// Calls `visit(first, last, hero, end)` for the waiting rivals and the heroes that share a
    /// node.
    template <class Visit>
    void for_each_shared_node(std::span<const NodeId> heroes, Visit&& visit) const {
        for (std::size_t first = 0, last = 0; first < waiting_; first = last) {
            while (last < waiting_ && nodes_[last] == nodes_[first]) ++last;
            const auto [from, to] = std::ranges::equal_range(heroes, nodes_[first]);
            const std::size_t hero = from - heroes.begin();
            if (from != to) visit(first, last, hero, hero + (to - from));
        }
    }

    void work_out(const Losses& next, Losses& now) {
        // A line for each of the hero's moves, with a bit for each rival against which it fails:
        // that stands on its end, or has an answer.
        std::fill(answers_.begin() + waiting_, answers_.end(), Sources{});
        answered_.make_room(first_column + next.width() * square_stride);
        answered_.data()[0] = ones;
        answered_.data()[1] = std::exchange(drawing_level_, zeros);
        BitLine* const answered = answered_.data() + first_column;
        shared_.kernels_.any_move(next.lines.data(), answers_.data(), next.width(), answered);
        for_each_shared_node(shared_.nodes_[0], [&](auto first, auto last, auto hero, auto end) {
            BitLine here{};
            for (; first < last; ++first) here.set(first);
            for (; hero < end; ++hero) {
                for (std::size_t i = 0; i < here.words.size(); ++i)
                    answered[line_of_column(hero)].words[i] |= here.words[i];
            }
        });

        squares_.make_room(now.width() * square_stride);
        BitLine* const squares = squares_.data();
        shared_.kernels_.every_move(answered_.data(), shared_.options_.data(), now.width(),
                                    squares);
        // Two cars never share a node, so no rival may answer by moving onto the hero.
        for_each_shared_node(shared_.nodes_[1], [&](auto first, auto last, auto hero, auto end) {
            while (hero < end) {
                const std::size_t square = hero / square_side;
                BitLine here{};
                for (; hero < end && hero / square_side == square; ++hero)
                    here.set(hero % square_side);
                for (std::size_t rival = first; rival < last; ++rival) {
                    for (std::size_t i = 0; i < here.words.size(); ++i)
                        squares[square * square_stride + rival].words[i] &= ~here.words[i];
                }
            }
        });
        for (std::size_t rival = 0; rival < waiting_; ++rival)
            rows_.push_back(store(squares + rival, now));
        waiting_ = 0;
        shared_.work_on_lines_ += square_side * now.width();
    }

    /// The row that begins at `line` of a square. Returns where it is among the lines of `now`.
    std::uint32_t store(const BitLine* line, Losses& now) {
        row_.resize(now.width());
        BitLine hashes{};
        Word any = 0;
        for (BitLine& copy : row_) {
            copy = *std::exchange(line, line + square_stride);
            for (std::size_t i = 0; i < copy.words.size(); ++i) {
                hashes.words[i] = std::rotl(hashes.words[i], 27) * 5 + copy.words[i];
                any |= copy.words[i];
            }
        }
        if (any == 0) return 0;
        std::uint64_t hash = 0;
        for (const Word word : hashes.words) hash = Hash()(hash + word);
        const std::atomic_ref<std::uint32_t> stored(
            shared_.stored_[hash & (shared_.stored_.size() - 1)]);
        std::uint32_t place = stored.load(std::memory_order_acquire);
        const std::size_t bytes = row_.size() * sizeof(BitLine);
        if (place != 0 && std::memcmp(now.lines.data() + place, row_.data(), bytes) == 0)
            return place;
        place = shared_.lines_used_.fetch_add(row_.size());
        std::ranges::copy(row_, now.lines.data() + place);
        stored.store(place, std::memory_order_release);
        return place;
    }

    Retrograde& shared_;
    const RaceGraph& graph_;
    std::pmr::vector<Seen> seen_;
    std::pmr::vector<std::uint32_t> rows_;
    /// Of the rivals that wait for their rows.
    std::array<Sources, square_side> answers_{};
    std::array<NodeId, square_side> nodes_{};
    BitLine drawing_level_{};
    std::size_t waiting_ = 0;
    BitLines answered_;
    BitLines squares_;
    std::pmr::vector<BitLine> row_;
};

Retrograde::Retrograde(const RaceGraph& graph, SearchContext& context)
    : graph_(graph),
      context_(context),
      in_parallel_(make_parallel_for(context.threads())),
      column_of_(&context.memory()),
      row_of_(&context.memory()),
      options_(&context.memory()),
      nodes_{StateList(&context.memory()), StateList(&context.memory())},
      marked_(&context.memory()),
      candidates_(&context.memory()),
      stored_(&context.memory()) {
    while (workers_.size() < context.threads()) {
        workers_.push_back(std::make_unique<Worker>(*this, &context.memory()));
        marked_.emplace_back(graph.blockers() / 64 + 1);
    }
}

Retrograde::~Retrograde() = default;

void Retrograde::step_back(const Losses& next, Losses& now, std::span<const StateId> racers,
                           std::span<const int> most_moves) {
    column_of_.resize(graph_.size());
    row_of_.resize(graph_.size());
    // The indexes must be blank again even if a limit cuts the step short.
    const auto blank = [&](Retrograde* self) { self->index(next, false); };
    const std::unique_ptr<Retrograde, decltype(blank)> indexed(this, blank);
    index(next, true);

    list_options(next, now);
    list_blockers(next, most_moves);
    candidates_.insert(candidates_.end(), racers.begin(), racers.end());
    const std::size_t width = now.width();
    const std::uint64_t most_lines = (candidates_.size() + 3) * std::uint64_t{width};
    // A line's number has 32 bits, and in WebAssembly so has a count of bytes.
    if (most_lines > std::min<std::uint64_t>(UINT32_MAX, SIZE_MAX / 4 / sizeof(BitLine)))
        throw LimitReached(Limit::memory);
    now.lines.make_room(most_lines, most_lines / 4);
    BitLine* const slow = std::fill_n(std::fill_n(now.lines.data(), width, zeros), width, ones);
    std::fill_n(slow, width, zeros);
    for (std::size_t column = 0; column < now.heroes.size(); ++column) {
        if (!graph_.can_finish(now.heroes[column]))
            slow[column / square_side].set(column % square_side);
    }
    lines_used_ = 3 * width;
    now.rows.resize(candidates_.size());
    stored_.assign(std::bit_ceil(candidates_.size() + 1), 0);
    candidates_taken_ = 0;

    const auto work = [&](unsigned thread) { workers_[thread]->run(next, now); };
    most_lines < lines_worth_sharing ? work(0) : in_parallel_(work);
    now.lines.used = lines_used_;

    now.rivals.reserve(candidates_.size());
    for (std::size_t i = 0; i < candidates_.size(); ++i) {
        if (now.rows[i] != 0) now.rivals.push_back(candidates_[i]);
    }
    std::erase(now.rows, 0);
    context_.counters.expanded += candidates_.size() * now.heroes.size();
    // Listing a row's moves costs about as much as two of its lines.
    work_on_rivals_ += 2 * (candidates_.size() + square_side);
}

void Retrograde::index(const Losses& next, bool present) {
    for (std::uint32_t i = 0; i < next.heroes.size(); ++i)
        column_of_[next.heroes[i]] = present ? first_column + line_of_column(i) : 0;
    for (std::uint32_t i = 0; i < next.rivals.size(); ++i)
        row_of_[next.rivals[i]] = present ? next.rows[i] : 0;
}

/// A blocker stops a hero only by moving to a state that stops one, or by standing on a hero's only
/// option: two options never end on the same node but its own. This also marks the second kind.
void Retrograde::list_options(const Losses& next, const Losses& now) {
    for (std::size_t i = 0; const Losses* losses : {&next, &now}) {
        nodes_[i].resize(losses->heroes.size());
        std::ranges::transform(losses->heroes, nodes_[i++].begin(),
                               [&](StateId hero) { return graph_.node(hero); });
    }
    std::pmr::vector<Word>& marked = marked_.front();
    // No move stops a hero that can finish at once, nor the columns that fill up a square.
    options_.assign(now.width() * square_stride, {first_column - 1});
    for (std::uint32_t column = 0; column < now.heroes.size(); ++column) {
        if (graph_.can_finish(now.heroes[column])) continue;
        const auto& successors = graph_.nine_successors(now.heroes[column]);
        Sources& options = options_[line_of_column(column)];
        std::ranges::transform(successors, options.begin(),
                               [&](StateId option) { return column_of_[option]; });
        if (std::ranges::count(options, 0) + 1 != std::ssize(options)) continue;
        const NodeId node =
            graph_.node(successors[std::ranges::max_element(options) - options.begin()]);
        for (StateId rival = graph_.first_at(node); rival < graph_.first_at(node + 1); ++rival)
            marked[rival / 64] |= Word{1} << rival % 64;
    }
}

void Retrograde::list_blockers(const Losses& next, std::span<const int> most_moves) {
    const std::size_t parts = next.rivals.size() < 4096 ? 1 : marked_.size();
    const auto mark = [&](unsigned part) {
        Word* const marked = marked_[part].data();
        const std::size_t last = next.rivals.size() * (part + 1) / parts;
        for (auto i = next.rivals.size() * part / parts;
             i < last && !graph_.is_racer(next.rivals[i]); ++i) {
            for (const StateId rival : graph_.predecessors(next.rivals[i]))
                marked[rival / 64] |= Word{1} << rival % 64;
        }
    };
    parts == 1 ? mark(0) : in_parallel_(mark);

    candidates_.clear();
    for (std::size_t word = 0; word < marked_.front().size(); ++word) {
        Word marked = 0;
        for (std::size_t i = 0; i < parts; ++i) marked |= std::exchange(marked_[i][word], 0);
        for_each_bit(marked, [&](int bit) {
            const auto rival = static_cast<StateId>(word * 64 + bit);
            if (most_moves[rival] > next.moves) candidates_.push_back(rival);
        });
    }
}

}  // namespace racetrack
