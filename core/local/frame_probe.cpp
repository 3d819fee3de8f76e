#include "core/local/frame_probe.h"

#include "core/base/overloaded.h"
#include "core/script/script_system.h"

namespace fw {

FrameAnswer writesIn(WorldServices& services, const ValueAddress& value) {
    if (value.kind == ValueAddress::Kind::Module) {
        auto writes = services.system<lua::ScriptSystem>().writesInModule(value);
        return writes ? FrameAnswer(std::move(*writes)) : FrameAnswer();
    }
    const World& world = services.world();
    const Object* object = world.find(world.findById(value.object));
    if (object == nullptr || !services.tracer().keepsWrites()) {
        return {};
    }
    const ComponentData* authored = services.tracer().authored(*object, value.component);
    const bool ofScript = value.kind == ValueAddress::Kind::Field && authored != nullptr &&
                          *object->componentType(value.component).ops.identity == typeid(Script);
    auto writes = ofScript ? services.system<lua::ScriptSystem>().writesOf(*object, value)
                           : services.tracer().writeLog().writesOf(*object, authored, value);
    return writes ? FrameAnswer(std::move(*writes)) : FrameAnswer();
}

void FrameProbe::attach(WorldServices& services) {
    services_ = &services;
    const auto* writes = std::get_if<query::Writes>(&question_);
    if (const auto* time = writes != nullptr ? std::get_if<FrameTime>(&writes->at) : nullptr) {
        services.tracer().lookAt(*time, [this, writes] { finish(writesIn(*services_, writes->value)); });
    } else {
        services.system<lua::ScriptSystem>().watchLines(this);
    }
}

void FrameProbe::detach() {
    if (WorldServices* services = std::exchange(services_, nullptr)) {
        services->tracer().lookAt({}, nullptr);
        services->system<lua::ScriptSystem>().watchLines(nullptr);
    }
}

void FrameProbe::finish(FrameAnswer answer) {
    answer_ = std::move(answer);
    done_ = true;
    services_->system<lua::ScriptSystem>().watchLines(nullptr);
}

void FrameProbe::lineReached(const lua::RunningLine& line) {
    const std::uint64_t index = lineCount_++;
    std::visit(
        Overloaded{[&](const query::Line& wanted) { consider(wanted, line, index); },
                   [&](const query::Stack& wanted) {
                       if (index == wanted.line) {
                           runtime::Tracer& tracer = services_->tracer();
                           LineState state;
                           state.stop = {
                               services_->world().frame(),   index,        first_,        tracer.now(),
                               tracer.runningSeq() != noSeq, line.depth(), line.source(), std::string(line.error())};
                           line.readStack(state);
                           finish(std::move(state));
                       }
                   },
                   [&](const query::Writes& wanted) {
                       if (index == std::get<std::uint64_t>(wanted.at)) {
                           finish(writesIn(*services_, wanted.value));
                       }
                   }},
        question_);
}

void FrameProbe::consider(const query::Line& wanted, const lua::RunningLine& line, std::uint64_t index) {
    const bool isLater =
        std::visit(Overloaded{[&](std::monostate /*none*/) { return wanted.forward; },
                              [&](std::uint64_t from) { return index + (wanted.forward ? 0 : 1) > from; },
                              [&](FrameTime from) { return services_->tracer().now() > from; }},
                   wanted.from);
    if ((isLater && !wanted.forward) || first_ > wanted.first.value_or(first_)) {
        finish(std::move(answer_));
        return;
    }
    if (isLater != wanted.forward || first_ != wanted.first.value_or(first_) ||
        (!wanted.errorsToo && !line.error().empty()) || (wanted.mostDepth && line.isDeeperThan(*wanted.mostDepth))) {
        return;
    }
    if (auto found = match(wanted, line)) {
        found->index = index;
        answer_ = std::move(*found);
        if (wanted.forward) {
            finish(std::move(answer_));
        }
    }
}

std::optional<FoundLine> FrameProbe::match(const query::Line& wanted, const lua::RunningLine& line) const {
    const World& world = services_->world();
    for (std::size_t index = 0; index < wanted.matches.size(); ++index) {
        const LineMatch& it = wanted.matches[index];
        if (it.line != line.number() || it.file != line.source().file ||
            (!it.object.empty() && it.object != world.idOf(world.currentComponent().object))) {
            continue;
        }
        const Result<bool> holds = it.condition.empty() ? Result<bool>(true) : line.holds(it.condition);
        if (!holds || *holds) {
            return FoundLine{0, index, holds ? "" : holds.error().message};
        }
    }
    return wanted.matches.empty() ? std::optional(FoundLine()) : std::nullopt;
}

} // namespace fw
