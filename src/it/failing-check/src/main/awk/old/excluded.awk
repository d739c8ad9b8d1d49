{ print (
