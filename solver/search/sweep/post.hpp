// Carries batches to the tiles where they end, from one layer to the next.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "racetrack/search/sweep/space.hpp"

namespace racetrack::sweep {

/// Two sets of boxes, a box for each sender and receiver: one set fills while the other is read.
class Post {
public:
    Post(const Space& space, const Shift& shift);

    const Shift& shift() const { return shift_; }

    /// `batch` is not empty.
    void send_whole(unsigned sender, Batch batch, TileId tile, Stage stage, BlockId block) {
        filling_[sender * space_.parts() + space_.part_of(tile)].add(batch, tile, stage, block,
                                                                     Delivery::whole);
    }

    /// Sends a batch from `tile` to each corner that has a bit in `corners`.
    void send_to_corners(unsigned sender, Batch batch, int corners, TileId tile, BlockId block,
                         Stage stage) {
        Mailbox* const boxes = &filling_[sender * space_.parts()];
        const Address* const first = &addresses_[places_[tile] + block_steps_[block]];
        for_each_bit(corners, [&](int corner) {
            const Address end = first[corner_steps_[corner]];
            if (end != nowhere) boxes[end & 63].add(batch, end >> 6, stage, block, corner);
        });
    }

    /// Between layers: what was sent can now be read. Returns how much that is.
    std::size_t turn_over();

    template <class Visit>
    void read(unsigned receiver, Visit&& visit) {
        for (unsigned sender = 0; sender < space_.parts(); ++sender) {
            for (Delivery& delivery : full_[sender * space_.parts() + receiver].deliveries())
                visit(delivery);
        }
    }

private:
    /// A tile's number, above six bits for its part.
    using Address = std::uint32_t;
    static constexpr Address nowhere = ~Address{0};

    /// A cache line each, or threads would fight over them.
    class alignas(64) Mailbox {
    public:
        explicit Mailbox(std::pmr::memory_resource* memory) : room_(memory) {}

        /// Field by field: a copy would read the small ones back before they are stored.
        void add(Batch batch, TileId tile, Stage stage, BlockId block, int corner) {
            if (end_ == std::to_address(room_.end())) [[unlikely]]
                grow();
            Delivery& delivery = *end_++;
            delivery.batch.quads = batch.quads;
            delivery.batch.occupied = batch.occupied;
            delivery.tile = tile;
            delivery.stage = stage;
            delivery.block = block;
            delivery.corner = corner;
        }
        std::span<Delivery> deliveries() { return {room_.data(), end_}; }
        void clear() { end_ = room_.data(); }

    private:
        void grow();

        std::pmr::vector<Delivery> room_;
        Delivery* end_ = nullptr;
    };

    const Space& space_;
    const Shift& shift_;
    std::vector<Mailbox> filling_;
    std::vector<Mailbox> full_;
    /// Row by row, with a margin that no move can cross.
    std::pmr::vector<Address> addresses_;
    std::pmr::vector<std::int32_t> places_;  ///< Of each tile, in `addresses_`.
    std::pmr::vector<std::int32_t> block_steps_;
    std::array<std::int32_t, 4> corner_steps_{};
};

}  // namespace racetrack::sweep
