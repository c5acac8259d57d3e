"""Gymnasium environments.

Importing this registers ``hedgerow/Maze-v0``, ``Keys-v0``, ``Stealth-v0`` and ``Stealth-v1``.

An action is a step of one tile: 0 north, 1 east, 2 south or 3 west. A blocked step stays put. An observation
is an array of `Tile`, indexed ``[y, x]``. The goal gives 1 and ends the episode. In Stealth, a tile that a watcher
sees gives -1 and ends it. Every level can be won.

In Stealth-v1 the watchers walk, and the action 4 waits. They move as the agent does, and an observation has what they
see at that tick. Meeting or passing one ends the episode too.

In Keys-v0 a gate is shut until its key has been stepped on. With ``view=N`` the agent sees only ahead, as far as walls
allow, and its actions are 0 to turn left, 1 to turn right, 2 to go ahead, and where watchers walk 3 to wait.

`gymnasium.make` and `gymnasium.make_vec` take the options that `MazeEnv` lists. The seed among them is that of the
first reset, unless that has its own.

After ``reset(seed=s)`` the levels are those of ``hedgerow.batch(seed=s)`` in order, without any that cannot be won.
``reset(options=...)`` takes the same options, for that episode alone.
A copy or a pickle goes on from where it was made.
"""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._calls import lists_options
from ._errors import UsageError
from ._mazes_and_maps import Map

try:
    import gymnasium
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space
except ImportError as error:
    raise ImportError("hedgerow.gym needs Gymnasium 1.1 or later; install 'hedgerow[gym]'") from error

__all__ = ["MazeEnv", "MazeVectorEnv", "Tile"]

Tiles: TypeAlias = NDArray[np.uint8]


class Tile(IntEnum):
    """What a number in an observation stands for. Key k, from 0, is ``KEY + 2 * k``, and its gate is one more."""

    FLOOR = 0
    WALL = 1
    GOAL = 2
    AGENT = 3
    WATCHER = 4
    SEEN = 5
    HIDDEN = 6
    KEY = 7
    GATE = 8


# By how a step ends.
_REWARDS, _TERMINATED, _TRUNCATED = map(np.array, zip(*_core.endings(), strict=True))

# By the kind of tile.
_LETTERS = np.array(list(".#BAT!?cCdDeEfFgGhHiIjJ"))
_PLAIN = [(255, 255, 255), (24, 25, 30), (26, 150, 65), (30, 100, 220), (205, 40, 40), (250, 215, 205), (128, 128, 128)]
_LOCKS = [(230, 159, 0), (148, 73, 201), (0, 170, 180), (222, 93, 168), (140, 86, 45), (160, 180, 20), (95, 110, 140)]
_COLORS = np.array(_PLAIN + [color for color in [*_LOCKS, (255, 110, 70)] for _ in ("key", "gate")], np.uint8)
_TILE_PIXELS = 16
_METADATA = {"render_modes": ["ansi", "rgb_array"], "render_fps": 10}


def _sprites() -> Tiles:
    """A picture of each kind of tile. The agent, the watchers and the keys are discs on the floor."""
    sprites = np.tile(_COLORS[:, None, None], (1, _TILE_PIXELS, _TILE_PIXELS, 1))
    across = np.linspace(-1, 1, _TILE_PIXELS)
    for tile in (Tile.AGENT, Tile.WATCHER, *range(Tile.KEY, len(_COLORS), 2)):
        sprites[tile, np.hypot(across, across[:, None]) > 0.9] = _COLORS[Tile.FLOOR]
    return sprites


class _Levels:
    """What one environment and a vector of them share."""

    def __init__(self, render_mode: str | None, options: dict[str, Any]) -> None:
        if render_mode not in (None, "ansi", "rgb_array"):
            raise UsageError(f"there is no render_mode {render_mode!r}; use 'ansi' or 'rgb_array'")
        self.render_mode, self.has_begun = render_mode, False
        self.first_seed: int | None = options.pop("seed", None)
        self.options, self.worlds = options, _core.Worlds(options)
        self.space = gymnasium.spaces.Box(0, self.worlds.highest_tile, self.worlds.shape, np.uint8)

    def actions(self) -> gymnasium.spaces.Discrete[np.int64]:
        return gymnasium.spaces.Discrete(self.worlds.actions)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "worlds": self.worlds.state()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, worlds=_core.Worlds(state["options"]))
        self.worlds.restore(state["worlds"])

    def like(self, options: dict[str, Any]) -> _core.Worlds:
        """Worlds with some of the options changed. A recipe takes the place of all that say what maze to make."""
        if "seed" in options:
            raise UsageError("the seed is no option of a reset; write reset(seed=...)")
        of_a_maze = {name for name, _ in _core.settings("generate")} if "recipe" in options else set()
        return _core.Worlds({**{key: own for key, own in self.options.items() if key not in of_a_maze}, **options})

    def reset(self, seeds: Sequence[int | None], random: np.random.Generator, options: dict[str, Any] | None) -> Tiles:
        like = self.like(options) if options else None
        if not self.has_begun:
            seeds = [int(random.integers(2**63)) if seed is None else seed for seed in seeds]
        observations = self.worlds.reset(seeds, like)
        self.has_begun = True
        return self.array(observations)

    def step(self, actions: Any, restarts: bool) -> tuple[Tiles, NDArray[np.uint8]]:
        sides = np.asarray(actions)
        # Any other number would wrap round to a side.
        if sides.dtype.kind not in "iu" or (sides >> 3).any():
            raise UsageError(f"an action is a whole number from 0 to {self.worlds.actions - 1}")
        observations, endings = self.worlds.step(sides.astype(np.uint8).tobytes(), restarts)
        return self.array(observations), np.frombuffer(endings, np.uint8)

    def array(self, observations: bytearray) -> Tiles:
        return np.frombuffer(observations, np.uint8).reshape(-1, *self.worlds.shape)

    def frames(self) -> list[Any]:
        levels = [np.frombuffer(tiles, np.uint8).reshape(shape) for tiles, shape in self.worlds.levels()]
        if self.render_mode == "ansi":
            return ["".join("".join(row) + "\n" for row in _LETTERS[level]) for level in levels]
        pictures = (_sprites()[level].transpose(0, 2, 1, 3, 4) for level in levels)
        return [picture.reshape(len(picture) * _TILE_PIXELS, -1, 3) for picture in pictures]


@lists_options("environment")
class MazeEnv(gymnasium.Env[Tiles, np.int64]):
    """One level at a time. The info of a reset has its "recipe"."""

    metadata = _METADATA

    def __init__(self, render_mode: str | None = None, **options: Any) -> None:
        self._levels, self.render_mode = _Levels(render_mode, options), render_mode
        self.observation_space, self.action_space = self._levels.space, self._levels.actions()

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_ezpickle_args" in state:
            # Older pickles hold only the arguments.
            state = vars(MazeEnv(*state["_ezpickle_args"], **state["_ezpickle_kwargs"]))
        vars(self).update(state)

    @property
    def map(self) -> Map:
        """The level as it began, to solve, measure or draw."""
        return Map(self._levels.worlds.map())

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Tiles, dict[str, Any]]:
        if seed is None and not self._levels.has_begun:
            seed = self._levels.first_seed
        super().reset(seed=seed)
        return self._levels.reset([seed], self.np_random, options)[0], {"recipe": self._levels.worlds.recipe()}

    def step(self, action: np.int64 | int) -> tuple[Tiles, float, bool, bool, dict[str, Any]]:
        (observation,), (ending,) = self._levels.step(action, restarts=False)
        return observation, float(_REWARDS[ending]), bool(_TERMINATED[ending]), bool(_TRUNCATED[ending]), {}

    def render(self) -> Any:
        return self._levels.frames()[0] if self.render_mode else None


class MazeVectorEnv(VectorEnv[Tiles, NDArray[np.int64], NDArray[Any]]):
    """Many levels, stepped in one call. After its episode ends, each takes the next step to begin a new one.

    With ``reset(seed=s)``, number i is the same as a `MazeEnv` with the seed s + i. The info of a reset, and of a step
    on which any begins anew, has their "recipe", and under "_recipe" which those are.
    """

    metadata = {**_METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}
    _limit: int | None = None
    # Which episodes ended on the last step.
    _ended: NDArray[np.bool_] = np.zeros(0, bool)

    def __init__(
        self, num_envs: int = 1, render_mode: str | None = None, max_episode_steps: int | None = None, **options: Any
    ) -> None:
        if num_envs < 1:
            raise UsageError(f"num_envs is {num_envs}; give 1 or more")
        self._levels, self._limit = _Levels(render_mode, options), max_episode_steps
        self.num_envs, self.render_mode = num_envs, render_mode
        self.single_observation_space, self.single_action_space = self._levels.space, self._levels.actions()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Tiles, dict[str, Any]]:
        if options and "reset_mask" in options:
            raise UsageError("these environments reset themselves; for reset_mask, use vectorization_mode='sync'")
        if seed is None and not self._levels.has_begun:
            seed = self._levels.first_seed
        if isinstance(seed, Sequence):
            seeds = list(seed)
        else:
            super().reset(seed=seed)
            seeds = [None if seed is None else seed + i for i in range(self.num_envs)]
        if len(seeds) != self.num_envs:
            raise UsageError(f"there are {len(seeds)} seeds for {self.num_envs} environments; give one for each")
        observations = self._levels.reset(seeds, self.np_random, options)
        self._elapsed, self._ended = np.zeros(self.num_envs, np.int64), np.zeros(self.num_envs, bool)
        return observations, self._info(~self._ended)

    def _info(self, are_new: NDArray[np.bool_]) -> dict[str, Any]:
        if not are_new.any():
            return {}
        recipes = np.full(self.num_envs, None, object)
        recipes[are_new] = self._levels.worlds.recipes(are_new.tobytes())
        return {"recipe": recipes, "_recipe": are_new}

    def step(
        self, actions: NDArray[np.int64]
    ) -> tuple[Tiles, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        if not self._levels.has_begun:
            raise gymnasium.error.ResetNeeded("call reset() before step()")
        observations, endings = self._levels.step(actions, restarts=True)
        terminated, truncated, info = _TERMINATED[endings], _TRUNCATED[endings], self._info(self._ended)
        if self._limit is not None:
            # As Gymnasium's TimeLimit does for a single environment.
            self._elapsed = np.where(self._ended, 0, self._elapsed + 1)
            truncated |= self._elapsed >= self._limit
            self._levels.worlds.truncate(truncated.tobytes())
        self._ended = terminated | truncated
        return observations, _REWARDS[endings], terminated, truncated, info

    def render(self) -> Any:
        return tuple(self._levels.frames()) if self.render_mode else None


for _name, _defaults in _core.environments():
    gymnasium.register(
        f"hedgerow/{_name}",
        entry_point="hedgerow.gym:MazeEnv",
        vector_entry_point="hedgerow.gym:MazeVectorEnv",
        kwargs=_defaults,
    )
