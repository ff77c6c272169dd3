#include "tools/web/tables.hpp"

namespace racetrack::web {

Searched::Searched(const Question& question, const Job& job)
    : text(question.text("track")),
      track(question.track()),
      referee(track),
      keeper(job.context()),
      table(StateGraph(referee), *keeper) {}

std::shared_ptr<const Searched> Tables::find(const Question& question, const Job& job) {
    const std::string text = question.text("track");
    {
        const std::lock_guard lock(mutex_);
        if (last_ && last_->text == text) return last_;
        last_.reset();
    }
    auto searched = std::make_shared<const Searched>(question, job);
    const std::lock_guard lock(mutex_);
    last_ = searched;
    return searched;
}

}  // namespace racetrack::web
