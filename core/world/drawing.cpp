#include "core/world/drawing.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/base/transform_math.h"

namespace fw::runtime {

void Drawing::beginPhase() {
    cameras_.clear();
    for (System* system : systems_) {
        system->addCameras(cameras_);
    }
    if (!cameras_.empty() || !order_.listeners(Callback::Draw).empty() || tracer_.isOn()) {
        states_.hideAboutToBeDisabled();
    }
    std::erase_if(cameras_, [this](ObjectHandle camera) { return !detail::isVisited(*tree_.find(camera)); });
    passes_.resize(std::max<std::size_t>(cameras_.size(), 1));
    for (std::size_t index = 0; index < passes_.size(); ++index) {
        passes_[index].camera = cameras_.empty() ? ObjectHandle{} : cameras_[index];
        passes_[index].meshes.clear();
        passes_[index].sketches.clear();
    }
}

void Drawing::beginPass(std::size_t index) {
    running_ = &passes_[index];
}

void Drawing::endPass() {
    for (Object* object : culled_) {
        setFlag(*object, detail::CulledFlag, false);
    }
    culled_.clear();
    running_ = nullptr;
}

void Drawing::addRunningComponent() {
    if (running_ != nullptr) {
        running_->meshes.push_back(stack_.running());
    }
}

void Drawing::addSketch(Sketch sketch) {
    if (running_ == nullptr || !stack_.inCallback()) {
        reporter_.warn("draw-outside-pass", "cannot draw outside the callback draw");
    } else if (!fitsFloat(sketch.position) || !fitsFloat(sketch.extent)) {
        reporter_.warn("not-finite", "cannot draw a shape with a NaN or infinite number");
    } else if (running_->sketches.size() >= limits::sketchesPerPass) {
        reporter_.stop("it is past the limit of " + countText(limits::sketchesPerPass) + " shapes drawn in one pass");
    } else {
        running_->sketches.push_back(std::move(sketch));
        if (tracer_.isOn()) {
            tracer_.note(stack_.running().object.slot,
                         note::Sketched{std::make_shared<const Sketch>(running_->sketches.back())});
        }
    }
}

void Drawing::cullRunningObject() {
    const ObjectHandle handle = stack_.running().object;
    if (Object* object = tree_.find(handle); object != nullptr && running_ != nullptr) {
        setFlag(*object, detail::CulledFlag, true);
        culled_.push_back(object);
        tracer_.note(handle.slot, note::CallSkipped{idOf(Callback::Draw), culledReason});
    }
}

} // namespace fw::runtime
