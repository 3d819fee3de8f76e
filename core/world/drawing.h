#pragma once

#include "core/world/states.h"

namespace fw::runtime {

/// The passes of `draw`, and what their calls put in them.
class Drawing {
public:
    Drawing(const std::vector<System*>& systems, const Tree& tree, const SceneOrder& order, const CallStack& stack,
            Tracer& tracer, Reporter& reporter, States& states)
        : systems_(systems), tree_(tree), order_(order), stack_(stack), tracer_(tracer), reporter_(reporter),
          states_(states) {}

    void beginPhase(); ///< Decides, once for all passes, which objects are drawn and from which cameras.
    void beginPass(std::size_t index);
    void endPass();

    [[nodiscard]] std::span<const DrawPass> passes() const { return passes_; }
    [[nodiscard]] ObjectHandle camera() const { return running_ != nullptr ? running_->camera : ObjectHandle{}; }

    void addRunningComponent();
    void addSketch(Sketch sketch);
    void cullRunningObject(); ///< Its later components are skipped in this pass.

private:
    const std::vector<System*>& systems_;
    const Tree& tree_;
    const SceneOrder& order_;
    const CallStack& stack_;
    Tracer& tracer_;
    Reporter& reporter_;
    States& states_;

    std::vector<ObjectHandle> cameras_;
    std::vector<DrawPass> passes_;
    DrawPass* running_ = nullptr;
    std::vector<Object*> culled_;
};

} // namespace fw::runtime
