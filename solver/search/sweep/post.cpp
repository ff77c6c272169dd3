#include "racetrack/search/sweep/post.hpp"

namespace racetrack::sweep {

Post::Post(const Space& space, const Shift& shift) : space_(space), shift_(shift) {
    for (unsigned i = 0; i < space.parts() * space.parts(); ++i) {
        filling_.emplace_back(&space.context.memory());
        full_.emplace_back(&space.context.memory());
    }
}

std::size_t Post::turn_over() {
    filling_.swap(full_);
    for (Mailbox& box : filling_) box.clear();
    std::size_t count = 0;
    for (Mailbox& box : full_) count += box.deliveries().size();
    return count;
}

void Post::Mailbox::grow() {
    const std::size_t size = room_.size();
    room_.reserve(size + size / 2 + 16);
    room_.resize(room_.capacity());
    end_ = room_.data() + size;
}

}  // namespace racetrack::sweep
