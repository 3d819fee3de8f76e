#pragma once

#include "core/world/call_loop.h"
#include "core/world/drawing.h"
#include "core/world/input_queue.h"

namespace fw::runtime {

/// Runs the phases in order. Stepping a call, a phase or a frame differ only in where it stops.
class Frame {
public:
    enum class Stop : std::uint8_t { AfterCall, AfterPhase, AfterFrame };

    Frame(const std::vector<System*>& systems, FramePosition& position, Clock& clock, const CallStack& stack,
          Tracer& tracer, Reporter& reporter, Caller& caller, CallLoop& loop, Storage& storage, EventQueue& events,
          Alarms& alarms, Tasks& tasks, Devices& devices, States& states, Spawner& spawner, Remover& remover,
          SceneChanges& scenes, Drawing& drawing, InputQueue& input)
        : systems_(systems), position_(position), clock_(clock), stack_(stack), tracer_(tracer), reporter_(reporter),
          caller_(caller), loop_(loop), storage_(storage), events_(events), alarms_(alarms), tasks_(tasks),
          devices_(devices), states_(states), spawner_(spawner), remover_(remover), scenes_(scenes), drawing_(drawing),
          input_(input) {}

    void advance(Stop stop);

private:
    void beginPhase();
    void beginWork();
    void tellSystems(Phase begun);
    bool work(CallBudget& budget);
    [[nodiscard]] std::optional<Delivery> nextDelivery();
    [[nodiscard]] std::optional<Delivery> nextInSceneChange();
    bool leavePhase();
    void beginTime();
    void endFrame();

    const std::vector<System*>& systems_;
    FramePosition& position_;
    Clock& clock_;
    const CallStack& stack_;
    Tracer& tracer_;
    Reporter& reporter_;
    Caller& caller_;
    CallLoop& loop_;
    Storage& storage_;
    EventQueue& events_;
    Alarms& alarms_;
    Tasks& tasks_;
    Devices& devices_;
    States& states_;
    Spawner& spawner_;
    Remover& remover_;
    SceneChanges& scenes_;
    Drawing& drawing_;
    InputQueue& input_;

    int round_ = 0; ///< Which fixed step or draw pass.
    std::optional<Delivery> delivery_;
    std::uint32_t nextComponent_ = 0;
};

} // namespace fw::runtime
