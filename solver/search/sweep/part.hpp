// One thread's share of a sweep, in either direction.
#pragma once

#include <deque>

#include "solver/graph/arena.hpp"
#include "solver/graph/hash_map.hpp"
#include "solver/search/sweep/exchange.hpp"
#include "solver/search/sweep/pending.hpp"
#include "solver/search/sweep/plane.hpp"

namespace racetrack::sweep {

/// Words of one block that a site's frontier may take from one of the site's entries.
struct Lookup {
    std::uint32_t entry;
    BlockId block;
    Word wanted;
};

/// One site's work for one layer.
struct WorkBuffer {
    explicit WorkBuffer(const Space& space)
        : plane(space.blocks, space.kernels, &space.context.memory()) {}

    /// Also asks for the words of `pending` that the lookup will need.
    void add(std::uint32_t entry, Word wanted, const Pending& pending) {
        Lookup& lookup = lookups.emplace_back();
        lookup.entry = entry;
        lookup.block = pending.block;
        lookup.wanted = wanted;
        const Word rows = quads_of(wanted & pending.live);
        for_each_bit((rows | rows >> 4) & first_columns(1),
                     [&](int index) { __builtin_prefetch(&pending.word(index)); });
    }

    Plane plane;
    std::vector<Lookup> lookups;
};

/// Two take turns, so that one site's pending bits arrive from memory while the last is worked on.
using WorkBuffers = std::array<WorkBuffer, 2>;

/// A part's tiles, each once for every stage at which the sweep came by, with a `Content` each.
/// Sorts a layer's messages by these "sites", and gathers each one's in a plane.
template <class Content>
class Sites {
public:
    struct Site {
        Content content;
        TileId tile;
        Stage stage;
        const Message* arrivals = nullptr;
    };

    explicit Sites(const Space& space)
        : memory_(&space.context.memory()),
          sites_(memory_),
          by_key_(memory_),
          last_at_tile_(space.tiling.size(), nullptr, memory_),
          active_(memory_) {}

    Site& at(TileId tile, Stage stage) {
        Site*& last = last_at_tile_[tile];
        if (last == nullptr || last->stage != stage) {
            Site*& site = by_key_[key(tile, stage)];
            if (site == nullptr) site = &sites_.emplace_back(Site{Content(memory_), tile, stage});
            last = site;
        }
        return *last;
    }
    const Site* find(TileId tile, Stage stage) const {
        const Site* last = last_at_tile_[tile];
        if (last == nullptr || last->stage == stage) return last;
        const auto found = by_key_.find(key(tile, stage));
        return found == by_key_.end() ? nullptr : found->second;
    }
    std::pmr::deque<Site>& all() { return sites_; }

    /// `message` stays where it is until the sites have been worked through.
    void receive(Site& site, Message& message) {
        if (site.arrivals == nullptr) active_.emplace_back(site.tile, &site);
        message.next = std::exchange(site.arrivals, &message);
    }

    /// For each site that received something, in the order of the tiles: gathers that in a buffer's
    /// plane, calls `plan(site, buffer)` to add lookups, and later `run(site, plane, lookup)`.
    template <class Plan, class Run>
    void work_through(WorkBuffers& buffers, const Shift& shift, const SearchContext& context,
                      Plan&& plan, Run&& run) {
        std::ranges::sort(active_, {}, &Active::first);
        for (std::size_t i = 0; i <= active_.size(); ++i) {
            if (i % 1024 == 1023) context.check();
            if (i + 2 < active_.size()) __builtin_prefetch(active_[i + 2].second);
            if (i + 1 < active_.size()) prefetch(*active_[i + 1].second);
            if (i < active_.size()) {
                Site& site = *active_[i].second;
                buffers[i & 1].plane.gather(std::exchange(site.arrivals, nullptr), shift);
                plan(site, buffers[i & 1]);
            }
            WorkBuffer& last = buffers[~i & 1];
            for (const Lookup& lookup : last.lookups)
                run(*active_[i - 1].second, last.plane, lookup);
            last.lookups.clear();
            last.plane.clear();
        }
        active_.clear();
    }

private:
    static std::uint64_t key(TileId tile, Stage stage) { return std::uint64_t{stage} << 32 | tile; }

    [[gnu::always_inline]] static void prefetch(const Site& site) {
        site.content.blocks.prefetch();
        for (const Message* message = site.arrivals; message != nullptr; message = message->next) {
            for (const int word : {0, 8, 16}) __builtin_prefetch(message->batch.quads + word);
        }
    }

    using Active = std::pair<TileId, Site*>;

    std::pmr::memory_resource* memory_;
    std::pmr::deque<Site> sites_;
    HashMap<std::uint64_t, Site*> by_key_;
    std::pmr::vector<Site*> last_at_tile_;
    std::pmr::vector<Active> active_;
};

/// A batch just taken from the pending bits.
struct TakenBatch {
    Batch batch;
    int count = 0;
    int corners = 0;
};

/// Takes from `pending` what the plane has at or next to the lookup's words, into `store`.
inline TakenBatch take(const Space& space, const Plane& plane, const Lookup& lookup,
                       Pending& pending, const Shift& shift, Arena& store) {
    Word* quads = store.peek<Word>(64);
    const Taken taken = space.kernels.take(plane.view(), lookup.block, lookup.wanted & pending.live,
                                           pending.words, pending.first, shift, quads);
    store.keep<Word>(4 * taken.quads);
    pending.live &= ~taken.emptied;
    return {{quads, taken.occupied}, taken.count, taken.corners};
}

}  // namespace racetrack::sweep
