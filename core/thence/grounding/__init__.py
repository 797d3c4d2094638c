"""From a first-order theory to a ground network. Every engine shares this."""

from thence.grounding.ablations import asks_directly, ground_directly
from thence.grounding.closed_world import ground_refutation
from thence.grounding.domain import ground_over_domain
from thence.theory import Network, Theory


def ground(theory: Theory) -> Network:
    """The network whose query has the probability that the theory asks for."""
    if theory.world is None:
        return ground_over_domain(theory)
    if asks_directly(theory.world, theory.query):
        return ground_directly(theory, theory.world)
    return ground_refutation(theory)
