#pragma once

#include "core/world/blueprint.h"
#include "core/world/reporter.h"
#include "core/world/scene_order.h"

namespace fw::runtime {

/// How many more outermost calls may begin before the world pauses.
enum class CallBudget : std::uint8_t { None, One, Any };

/// Makes single calls, and turns what they throw into errors.
class Caller {
public:
    Caller(const TypeTable& types, const Tree& tree, SceneOrder& order, CallStack& stack, Tracer& tracer,
           Reporter& reporter)
        : types_(types), tree_(tree), order_(order), stack_(stack), tracer_(tracer), reporter_(reporter) {}

    /// Calls the object's components from `next` on. False if it paused before one.
    bool deliver(const Delivery& delivery, std::uint32_t& next, CallBudget& budget);
    void destroy(Object& object, std::uint16_t index, Seq cause); ///< Calls `destroy`, if the component has it.

    /// Runs a component's `attach` or `detach` like a callback that has no record.
    template <class Work>
    void runUntraced(Object& object, std::uint16_t index, const Work& work) {
        stack_.push(object, index, noSeq, std::nullopt);
        guarded(work);
        stack_.pop();
    }

    /// Runs part of a task as an outermost call of that component.
    template <class Work>
    void runTask(Object& object, std::uint16_t index, Seq cause, const Work& work) {
        stack_.push(object, index, tracer_.isOn() ? tracer_.taskCall(object, index, cause) : noSeq, std::nullopt);
        guarded(work);
        stack_.pop();
        tracer_.flushTouches();
    }

    /// Turns an exception into an error of the running component. False if there was one.
    template <class Work>
    bool guarded(const Work& work) {
        try {
            work();
            return true;
        } catch (const std::exception& exception) {
            failRunning(exception.what());
        } catch (...) {
            failRunning("it is not a std::exception");
        }
        return false;
    }

    void fail(ComponentHandle handle, std::string_view code, std::string text, Source source);
    /// Its components get no more calls, as after an error, but nothing is reported.
    void endCalls(Object& object);

private:
    void invoke(Object& object, std::uint16_t index, const Call& call, Seq cause);
    void failRunning(const char* cause);

    const TypeTable& types_;
    const Tree& tree_;
    SceneOrder& order_;
    CallStack& stack_;
    Tracer& tracer_;
    Reporter& reporter_;
};

} // namespace fw::runtime
