// One thread's share of a sweep, in either direction.
#pragma once

#include <deque>

#include "racetrack/graph/arena.hpp"
#include "racetrack/graph/hash_map.hpp"
#include "racetrack/search/sweep/plane.hpp"
#include "racetrack/search/sweep/post.hpp"

namespace racetrack::sweep {

/// The bits of one block that the sweep has yet to take.
struct Stock {
    BitBlock* bits = nullptr;
    Word live = 0;  ///< A bit for each word that is not zero.
};

/// Asks for a list's memory ahead of its use.
template <class T>
void prefetch_all(const std::pmr::vector<T>& list) {
    const auto bytes = std::as_bytes(std::span(list));
    for (std::size_t i = 0; i < bytes.size(); i += 64) __builtin_prefetch(&bytes[i]);
}

/// A part's tiles, each once for every stage at which the sweep came by, with a `Content` each.
/// Sorts a layer's deliveries by these "sites", and gathers each one's in a plane.
template <class Content>
class Sites {
public:
    struct Site {
        Content content;
        TileId tile;
        Stage stage;
        std::uint32_t newest_arrival = none;
    };

    explicit Sites(const Space& space)
        : memory_(&space.context.memory()),
          sites_(memory_),
          by_key_(memory_),
          last_at_tile_(space.tiling.size(), nullptr, memory_),
          arrivals_(memory_),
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

    /// Only the bits in `filter` will arrive.
    void receive(Site& site, const Delivery& delivery, const BitBlock& filter) {
        if (site.newest_arrival == none) active_.push_back(&site);
        // Filled in place: a copy would read the small fields back before they are stored.
        Arrival& arrival = arrivals_.emplace_back();
        arrival.batch = delivery.batch;
        arrival.corner = delivery.corner;
        arrival.filter = &filter;
        arrival.block = delivery.block;
        arrival.next = site.newest_arrival;
        site.newest_arrival = arrivals_.size() - 1;
    }

    /// For each site that received something: fills `plane`, and calls `visit(site)` to consume it.
    template <class Visit>
    void work_through(Plane& plane, const SearchContext& context, Visit&& visit) {
        for (std::size_t done = 0; Site * site : active_) {
            if (++done % 1024 == 0) context.check();
            if (done < active_.size()) active_[done]->content.prefetch();
            for (auto i = std::exchange(site->newest_arrival, none); i != none;
                 i = arrivals_[i].next) {
                const Arrival& arrival = arrivals_[i];
                plane.gather(arrival.block, arrival.batch, *arrival.corner, *arrival.filter);
            }
            visit(*site);
        }
        active_.clear();
        arrivals_.clear();
    }

private:
    static constexpr std::uint32_t none = ~std::uint32_t{0};
    static std::uint64_t key(TileId tile, Stage stage) { return std::uint64_t{stage} << 32 | tile; }

    struct Arrival {
        Batch batch;
        const BitBlock* corner;
        const BitBlock* filter;
        BlockId block;
        std::uint32_t next;
    };

    std::pmr::memory_resource* memory_;
    std::pmr::deque<Site> sites_;
    HashMap<std::uint64_t, Site*> by_key_;
    std::pmr::vector<Site*> last_at_tile_;
    std::pmr::vector<Arrival> arrivals_;
    std::pmr::vector<Site*> active_;
};

/// Finds a site's entry for a block. A site has few of the many possible blocks, so it keeps a
/// list, and this index is pointed at one list at a time.
template <class Entry>
class EntryIndex {
public:
    explicit EntryIndex(const Space& space)
        : places_(space.blocks.size(), &space.context.memory()) {}

    void point_at(std::pmr::vector<Entry>& entries) {
        entries_ = &entries;
        for (std::uint32_t i = 0; i < entries.size(); ++i) places_[entries[i].block] = i;
    }
    /// Places left over from other lists fail the second test, so none need be cleared.
    Entry* find(BlockId block) const {
        const std::uint32_t place = places_[block];
        if (place >= entries_->size() || (*entries_)[place].block != block) return nullptr;
        return &(*entries_)[place];
    }
    Entry& add(const Entry& entry) {
        places_[entry.block] = entries_->size();
        return entries_->emplace_back(entry);
    }

private:
    std::pmr::vector<std::uint32_t> places_;
    std::pmr::vector<Entry>* entries_ = nullptr;
};

/// A batch just taken from a stock.
struct Parcel {
    Batch batch;
    int count = 0;
    int corners = 0;
};

/// Takes from `stock` what the plane has at or next to the words `wanted`, into `store`.
inline Parcel take(const Space& space, PlaneBlock plane, Word wanted, Stock& stock,
                   const Shift& shift, Arena& store) {
    Word* quads = store.peek<Word>(64);
    const Taken taken = space.kernels.take(plane, wanted & stock.live, *stock.bits, shift, quads);
    store.keep<Word>(4 * taken.quads);
    stock.live &= ~taken.emptied;
    return {{quads, taken.occupied}, taken.count, taken.corners};
}

}  // namespace racetrack::sweep
