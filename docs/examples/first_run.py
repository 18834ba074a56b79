import semigrad as sg

settings = {"alpha": 0.1, "gamma": 1, "epsilon": 0, "initial": 300}
runs = sg.run(sg.sarsa, sg.CartPole(), sg.situations(), seeds=range(100), episodes=500, **settings)
mean, error = sg.interval(runs.steps[:, -100:].mean(axis=1))
print(f"The pole stays up for {mean:.0f} ± {error:.0f} steps")
