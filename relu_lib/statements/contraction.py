"""Lemmas 4.3, 4.5 and B.2 in the paper's own terms: the error is H, and its size is √(OPT + ε)."""

from relu_lib.proof import Term, norm, reals

from .convergence import aligned
from .convexity import gamma_gaussian, gamma_regular, thin_slabs
from .every_distribution import w_stepped
from .neuron import (
    LINE,
    OPT,
    G,
    L,
    Lambda,
    beats_zero,
    beta_2,
    delta,
    epsilon,
    eta,
    gamma,
    gaussian,
    has_bias,
    one_point_convex,
    short_step,
    spread,
    statement,
    u,
    v,
    w,
)

C = reals("C")
small_gradient_succeeds = statement(
    "cor-small-gradient",
    "A small gradient means success",
    given=[
        *(*spread, gamma > 0, one_point_convex, beats_zero(w)),
        *(epsilon > 0, norm(G(w)) ** 2 <= C**2 * (OPT + epsilon)),
    ],
    claim=(norm(u) ** 2 <= C**2 * (OPT + epsilon) / gamma**2)
    & (L(w) <= 2 * OPT + Lambda * C**2 * (OPT + epsilon) / gamma**2),
    example=LINE | {"C": 10},
)


def is_far(moments: Term | int, alignment: Term) -> Term:
    """‖u‖² ≥ C_p²(OPT + ε)/γ with C_p² = 32Λ/γ, for these values of Λ and γ."""
    return norm(u) ** 2 >= 32 * moments * (OPT + epsilon) / alignment**2


def gets_closer(moments: Term | int, alignment: Term) -> Term:
    """One step lowers ‖u‖² by ηC′(OPT + ε) with C′ = 8Λ/γ, for these values of Λ and γ."""
    gain = 8 * moments * eta * (OPT + epsilon) / alignment
    return norm(w_stepped - v) ** 2 <= norm(u) ** 2 - gain


#: Labels without noise, since the proved γ is so small that little else counts as far.
EXACT = LINE | {"y": (LINE["x"] @ LINE["v"]).clip(0), "epsilon": 1e-100}

steady_progress = statement(
    "cor-steady-progress",
    "Steady progress",
    given=[*spread, *short_step, *aligned, epsilon > 0, is_far(Lambda, gamma)],
    claim=gets_closer(Lambda, gamma),
    example=EXACT,
)

gaussian_progress = statement(
    "lem-contraction-gaussian",
    "Decrease in distance, Gaussian",
    given=[
        *(has_bias, gaussian, delta > 0, beats_zero(w), eta > 0, eta <= 1),
        *(epsilon > 0, is_far(1, gamma_gaussian)),
    ],
    claim=gets_closer(1, gamma_gaussian),
    example=EXACT,
)

regular_progress = statement(
    "lem-contraction-regular",
    "Decrease in distance, regular",
    given=[
        *(*thin_slabs, delta > 0, beats_zero(w), eta > 0, eta <= 1 / (beta_2 + 1)),
        *(epsilon > 0, is_far(beta_2 + 1, gamma_regular)),
    ],
    claim=gets_closer(beta_2 + 1, gamma_regular),
    example=EXACT,
)
