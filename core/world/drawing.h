#pragma once

#include "core/world/stage.h"

namespace fw::runtime {

/// The passes of `draw`, and what their calls put in them.
class Drawing {
public:
    explicit Drawing(Runtime& runtime) : runtime_(runtime) {}

    void fixCast(); ///< And with it the passes.
    void beginPass(std::size_t index);
    void endPass();

    [[nodiscard]] std::span<const DrawPass> passes() const { return passes_; }
    [[nodiscard]] ObjectHandle camera() const { return running_ != nullptr ? running_->camera : ObjectHandle{}; }

    void addMesh(ComponentHandle handle);
    void addSketch(Sketch sketch);
    void cull(ComponentHandle handle);

private:
    Runtime& runtime_;
    std::vector<ObjectHandle> cameras_;
    std::vector<DrawPass> passes_;
    DrawPass* running_ = nullptr;
    std::vector<Object*> culled_;
};

} // namespace fw::runtime
