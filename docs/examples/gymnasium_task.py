# %% learn
import semigrad as sg

runs = sg.run(sg.sarsa_lambda, "MountainCar-v0", seeds=range(4), episodes=200)
print(runs.evaluate(episodes=20).mean(axis=1))

# %% look
print(runs)
print(runs.settings)
runs.plot()

# %% act
import gymnasium

runs.save("car.npz")
policy = sg.load("car.npz").policy(run=0)

env = gymnasium.make("MountainCar-v0")
observation, _ = env.reset(seed=0)
steps, over = 0, False
while not over:
    observation, _, terminated, truncated, _ = env.step(policy(observation))
    steps, over = steps + 1, terminated or truncated
print(f"{steps} steps; reached the flag: {terminated}")
