// The yardstick: breadth-first search, one state at a time, with no waste.
//
// It marks moves rather than states. The nine moves of a state are then neighbouring bits, mostly
// of one word, and the referee is asked about each move once instead of nine times.
#include <array>
#include <boost/container/static_vector.hpp>
#include <span>

#include "solver/graph/arena.hpp"
#include "solver/graph/hash_map.hpp"
#include "solver/graph/motion.hpp"
#include "solver/graph/tiling.hpp"
#include "solver/search/strategies/best_finish.hpp"
#include "solver/search/strategies/strategies.hpp"

namespace racetrack {
namespace {

struct PackedState {
    std::uint32_t node;  ///< Tile id * 64 + index in the tile.
    Motion motion;
    Stage stage;
};

/// Every state in the order found, in chunks that never move.
class ChunkedQueue {
public:
    explicit ChunkedQueue(std::pmr::memory_resource* memory) : arena_(memory), chunks_(memory) {}

    std::size_t size() const { return size_; }
    const PackedState& operator[](std::size_t index) const {
        return chunks_[index / chunk_size][index % chunk_size];
    }
    void push(PackedState state) {
        if (size_ % chunk_size == 0) {
            chunks_.push_back(arena_.peek<PackedState>(chunk_size));
            arena_.keep<PackedState>(chunk_size);
        }
        chunks_.back()[size_++ % chunk_size] = state;
    }

private:
    static constexpr std::size_t chunk_size = 4096;

    Arena arena_;
    std::pmr::vector<PackedState*> chunks_;
    std::size_t size_ = 0;
};

/// The velocities that one velocity can change to, within one block.
struct Reach {
    Vec block_offset;
    Word velocities = 0;
};
using Reaches = boost::container::static_vector<Reach, 4>;

std::array<Reaches, 64> find_reaches(std::span<const Vec> changes) {
    std::array<Reaches, 64> all;
    for (int index = 0; index < 64; ++index) {
        for (const Vec change : changes) {
            const Vec velocity = place_in_tile({}, index) + change;
            auto reach = std::ranges::find(all[index], tile_of(velocity), &Reach::block_offset);
            if (reach == all[index].end()) reach = all[index].insert(reach, {tile_of(velocity)});
            reach->velocities |= bit_in_tile(velocity);
        }
    }
    return all;
}

class FlatSearch {
public:
    FlatSearch(const StateGraph& graph, SearchContext& context)
        : graph_(graph), context_(context) {}

    std::optional<Path> run() {
        for (const State& root : graph_.roots()) queue_.push(pack(root));
        for (std::size_t next = 0; next < queue_.size() && !finish_.move();) {
            context_.counters.depth = static_cast<int>(layers_.size());
            layers_.push_back(next);
            for (const std::size_t end = queue_.size(); next < end; ++next) expand(queue_[next]);
        }
        if (!finish_.move()) return std::nullopt;
        return walk_back(*finish_.move());
    }

private:
    /// The moves tried from one tile by one block of velocities: a word a node.
    using Page = std::array<Word, 64>;
    /// A page for each block.
    struct Directory {
        Stage stage = 0;
        Page** pages = nullptr;
    };

    PackedState pack(const State& state) const {
        return {tiling_.id(tile_of(state.at)) * 64 + index_in_tile(state.at),
                Motion(state.velocity, state.wait), state.stage};
    }
    State unpack(const PackedState& packed) const {
        const Vec tile = tiling_.tile(packed.node / 64);
        return packed.motion.state(place_in_tile(tile, static_cast<int>(packed.node % 64)),
                                   packed.stage);
    }

    Page** pages_of(TileId tile, Stage stage) {
        Directory& last = last_directory_[tile];
        if (last.pages == nullptr || last.stage != stage) {
            Page**& pages = directories_[std::uint64_t{stage} << 32 | tile];
            if (pages == nullptr) {
                pages = std::pmr::polymorphic_allocator<Page*>(&arena_).allocate(blocks_.size());
                std::fill_n(pages, blocks_.size(), nullptr);
            }
            last = {stage, pages};
        }
        return last.pages;
    }

    void expand(const PackedState& packed) {
        const State state = unpack(packed);
        context_.count_expansion(state);
        if (state.wait > 0) [[unlikely]] {
            return graph_.for_each_move(state,
                                        [&](const Verdict& move) { queue_.push(pack(move.next)); });
        }
        Page** pages = pages_of(packed.node / 64, state.stage);
        for (const Reach& reach : reaches_[index_in_tile(state.velocity)]) {
            const Vec block = tile_of(state.velocity) + reach.block_offset;
            Page*& page = pages[blocks_.id(block)];
            if (page == nullptr) page = arena_.make<Page>();
            Word& tried = (*page)[packed.node % 64];
            const Word fresh = reach.velocities & ~tried;
            tried |= fresh;
            for_each_bit(fresh, [&](int index) { try_move(state, place_in_tile(block, index)); });
        }
    }

    void try_move(const State& state, Vec velocity) {
        graph_.for_move_by(state, velocity, [&](const Verdict& verdict) {
            ++context_.counters.generated;
            if (verdict.outcome == Outcome::ok) {
                queue_.push(pack(verdict.next));
            } else if (verdict.outcome == Outcome::stop) {
                if (!std::exchange(stopped_[verdict.next], true)) queue_.push(pack(verdict.next));
            } else {
                finish_.offer({state, verdict.next, verdict.stays_on_road},
                              context_.counters.depth + 1);
            }
        });
    }

    /// One pass over the layers costs less than a parent for each state would.
    Path walk_back(const Move& finish) const {
        Path path{finish.to, finish.from};
        for (std::size_t depth = layers_.size() - 1; depth-- > 0;) {
            context_.check();
            const std::vector<Move> moves = graph_.moves_into(path.back());
            const std::uint32_t node = pack(moves.front().from).node;
            for (std::size_t i = layers_[depth]; i < layers_[depth + 1]; ++i) {
                const PackedState& packed = queue_[i];
                if (packed.node != node) continue;
                const State state = unpack(packed);
                if (std::ranges::find(moves, state, &Move::from) != moves.end()) {
                    path.push_back(state);
                    break;
                }
            }
        }
        std::ranges::reverse(path);
        return path;
    }

    const StateGraph& graph_;
    SearchContext& context_;
    Tiling tiling_{graph_.referee().track().road.nodes, &context_.memory()};
    VelocityBlocks blocks_{graph_.velocities()};
    std::array<Reaches, 64> reaches_ = find_reaches(graph_.velocity_changes());
    Arena arena_{&context_.memory()};
    HashMap<std::uint64_t, Page**> directories_{&context_.memory()};
    std::pmr::vector<Directory> last_directory_{tiling_.size(), &context_.memory()};
    std::pmr::vector<std::size_t> layers_{&context_.memory()};  ///< Where each begins in the queue.
    ChunkedQueue queue_{&context_.memory()};
    HashMap<State, bool> stopped_{&context_.memory()};  ///< Many crashes lead to one state.
    BestFinish finish_;
};

}  // namespace

std::optional<Path> search_flat_bfs(const StateGraph& graph, const SearchOptions& /*options*/,
                                    SearchContext& context) {
    return FlatSearch(graph, context).run();
}

}  // namespace racetrack
