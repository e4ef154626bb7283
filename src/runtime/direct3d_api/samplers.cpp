#include "runtime/direct3d_api/queues.h"

using namespace reamp::runtime;
using d3d11::Com;

reamp_status reamp_direct3d_inspect_sampler(IUnknown* object, reamp_sampler_rules* rules) {
  return guarded([&] {
    reamp_sampler_rules& result = required(rules, "rules");
    const auto sampler = Com<ID3D11SamplerState>::from(object);
    if (!sampler)
      fail(REAMP_INVALID_ARGUMENT, "make_sampler: the object is not an ID3D11SamplerState");
    D3D11_SAMPLER_DESC facts;
    sampler->GetDesc(&facts);
    if (facts.Filter > D3D11_FILTER_ANISOTROPIC)
      fail(REAMP_INVALID_ARGUMENT,
           "make_sampler: the filter compares texels, or takes their minimum or maximum");
    const float* border = facts.BorderColor;
    result = {facts.Filter,
              {facts.AddressU, facts.AddressV, facts.AddressW},
              {border[0], border[1], border[2], border[3]},
              facts.MipLODBias,
              facts.MinLOD,
              facts.MaxLOD};
  });
}

reamp_status reamp_direct3d_get_sampler(reamp_queue* queue, IUnknown* known, const reamp_sampler_rules* rules,
                                        IUnknown** sampler) {
  return guarded([&] {
    IUnknown*& result = required(sampler, "sampler");
    const std::shared_ptr connection = connectionOf(queue, "get_sampler");
    const d3d11::Context& context = connection->context;
    auto state = Com<ID3D11SamplerState>::from(known);
    if (!state || !context.owns(*state.get())) {
      const auto& [filter, address, border, bias, least, most] = required(rules, "rules");
      using Mode = D3D11_TEXTURE_ADDRESS_MODE;
      const D3D11_SAMPLER_DESC facts{static_cast<D3D11_FILTER>(filter),
                                     static_cast<Mode>(address[0]),
                                     static_cast<Mode>(address[1]),
                                     static_cast<Mode>(address[2]),
                                     bias,
                                     1,
                                     D3D11_COMPARISON_NEVER,
                                     {border[0], border[1], border[2], border[3]},
                                     least,
                                     most};
      context.check(context.device()->CreateSamplerState(&facts, state.put()), "make a sampler");
    }
    result = state.share();
  });
}
