// Carries batches to the tiles where they end, from one layer to the next.
#pragma once

#include <array>
#include <vector>

#include "racetrack/search/sweep/space.hpp"

namespace racetrack::sweep {

struct Delivery {
    Batch batch;
    const BitBlock* corner;
    TileId tile;
    Stage stage;
    BlockId block;
};

/// Two sets of boxes, a box for each sender and receiver: one set fills while the other is read.
class Post {
public:
    Post(const Space& space, const Shift& shift) : space_(space), shift_(shift) {
        for (auto& boxes : boxes_) {
            for (unsigned i = 0; i < space.parts() * space.parts(); ++i) {
                boxes.push_back({std::pmr::vector<Delivery>(&space.context.memory())});
            }
        }
    }

    const Shift& shift() const { return shift_; }

    void send(unsigned sender, Batch batch, const BitBlock& corner, TileId tile, Stage stage,
              BlockId block) {
        Mailbox& box = boxes_[filling_][sender * space_.parts() + space_.part_of(tile)];
        Delivery& delivery = box.deliveries.emplace_back();
        delivery.batch = batch;
        delivery.corner = &corner;
        delivery.tile = tile;
        delivery.stage = stage;
        delivery.block = block;
    }

    /// Sends a batch from `tile` to each corner that has a bit in `corners`.
    void send_to_corners(unsigned sender, Batch batch, int corners, Vec tile, BlockId block,
                         Stage stage) {
        for_each_bit(corners, [&](int corner) {
            const TileId end =
                space_.tiling.id(shift_.destination(tile, space_.block(block), corner));
            if (end != Tiling::none) send(sender, batch, shift_.corners[corner], end, stage, block);
        });
    }

    /// Between layers: what was sent can now be read. Returns how much that is.
    std::size_t turn_over() {
        std::size_t count = 0;
        for (const Mailbox& box : boxes_[filling_]) count += box.deliveries.size();
        filling_ ^= 1;
        for (Mailbox& box : boxes_[filling_]) box.deliveries.clear();
        return count;
    }

    template <class Visit>
    void read(unsigned receiver, Visit&& visit) const {
        for (unsigned sender = 0; sender < space_.parts(); ++sender) {
            const Mailbox& box = boxes_[filling_ ^ 1][sender * space_.parts() + receiver];
            for (const Delivery& delivery : box.deliveries) visit(delivery);
        }
    }

private:
    /// A cache line each, or threads would fight over them.
    struct alignas(64) Mailbox {
        std::pmr::vector<Delivery> deliveries;
    };

    const Space& space_;
    const Shift& shift_;
    std::array<std::vector<Mailbox>, 2> boxes_;
    int filling_ = 0;
};

}  // namespace racetrack::sweep
